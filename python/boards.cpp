// Boards as arrays, and the calls that take many at once.

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "formats/notation/board_numbers.h"
#include "formats/notation/game_name.h"
#include "library/table_access.h"
#include "python/bindings.h"

namespace posdb {
namespace {

template <class Number>
using Array = py::array_t<Number, py::array::c_style>;

template <class Item, class Number>
std::span<const Item> items_of(const Array<Number>& array) {
  static_assert(sizeof(Item) == sizeof(Number));
  return {reinterpret_cast<const Item*>(array.data()), static_cast<std::size_t>(array.size())};
}

template <class Number>
py::bytes outcomes(const Table& table, const Array<Number>& boards, int threads) {
  std::vector<Outcome> found;
  {
    const py::gil_scoped_release unlocked;
    found = table.outcomes(items_of<Number>(boards), threads);
  }
  return {reinterpret_cast<const char*>(found.data()), found.size()};
}

py::bytes results(const Table& table, const Array<std::int8_t>& boards,
                  const Array<bool>& right_moves) {
  std::vector<Result> found;
  {
    const py::gil_scoped_release unlocked;
    found = table.results(items_of<std::int8_t>(boards), items_of<Side>(right_moves));
  }
  return {reinterpret_cast<const char*>(found.data()), found.size()};
}

py::bytes right_moves(const Table& table, const Array<std::int8_t>& boards) {
  const std::vector<Side> sides = table.sides_to_move(items_of<std::int8_t>(boards));
  return {reinterpret_cast<const char*>(sides.data()), sides.size()};
}

constexpr char kNoMove = 2;

py::bytes move_results(const Table& table, const Array<std::int8_t>& boards,
                       const Array<bool>& right_moves, int threads) {
  std::string codes;
  {
    const py::gil_scoped_release unlocked;
    const auto found =
        table.move_results(items_of<std::int8_t>(boards), items_of<Side>(right_moves), threads);
    codes.resize(found.size());
    std::ranges::transform(found, codes.begin(), [](auto result) {
      return static_cast<char>(result.value_or(Result{kNoMove}));
    });
  }
  return codes;
}

/// A double holds any board's numbers, and shows those that are not whole.
using AnyBoard = py::array_t<double, py::array::c_style | py::array::forcecast>;

std::string spell_board(const Notation& notation, const AnyBoard& board) {
  const Game& game = notation.game();
  const std::vector<std::size_t> shape = board_shape(game);
  const std::vector<std::size_t> given(board.shape(), board.shape() + board.ndim());
  if (given != shape && (board.ndim() != 1 || board.size() != game.sites())) {
    throw InputError(fmt::format("one board of {} has shape ({}), not ({})", game.spec().name,
                                 fmt::join(shape, ", "), fmt::join(given, ", ")));
  }
  std::vector<int> numbers;
  numbers.reserve(board.size());
  for (const double number : std::span(board.data(), board.size())) {
    if (number != std::trunc(number) || std::abs(number) > INT_MAX)
      throw InputError(fmt::format("a board holds {}, where small whole numbers belong", number));
    numbers.push_back(static_cast<int>(number));
  }
  const Position position = states_of<int>(game, numbers);
  game.check(position);
  return notation.spell(position);
}

template <class Number>
std::vector<std::string> spell_boards(const Table& table, const Array<Number>& rows) {
  const Notation& notation = TableAccess::notation(table);
  const std::size_t sites = notation.game().sites();
  std::vector<std::string> texts(rows.shape(0));
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Position position =
        states_of(notation.game(), items_of<Number>(rows).subspan(i * sites, sites));
    notation.game().check(position);
    texts[i] = notation.spell(position);
  }
  return texts;
}

Array<std::int32_t> read_boards(const Table& table, const std::vector<std::string>& positions) {
  const Notation& notation = TableAccess::notation(table);
  std::vector<std::size_t> shape = board_shape(notation.game());
  shape.insert(shape.begin(), positions.size());
  Array<std::int32_t> boards(shape);
  std::int32_t* next = boards.mutable_data();
  for (std::size_t i = 0; i < positions.size(); ++i) {
    try {
      const Position position = notation.parse(positions[i]);
      for (int site = 0; site < notation.game().sites(); ++site)
        *next++ = number_at(notation.game(), position, site);
    } catch (const InputError& error) {
      throw InputError(fmt::format("position {}: {}", i, error.what()));
    }
  }
  return boards;
}

}  // namespace

void define_boards(py::module_& module, py::class_<Table>& table_class) {
  table_class
      .def("spell_board",
           [](const Table& table, const AnyBoard& board) {
             return spell_board(TableAccess::notation(table), board);
           })
      .def("spell_boards", spell_boards<std::int8_t>)
      .def("spell_heaps", spell_boards<std::int32_t>)
      .def("read_boards", read_boards)
      .def("outcomes", outcomes<std::int8_t>)
      .def("outcomes_of_heaps", outcomes<std::int32_t>)
      .def("results", results)
      .def("right_moves", right_moves)
      .def("move_results", move_results);
  module.def("spell_board", [](std::string_view game, std::string_view graph_format,
                               const AnyBoard& board) {
    const GamePtr rules = parse_game(game, {.graph_format = parse_graph_format(graph_format)});
    return spell_board(Notation(*rules), board);
  });
  module.attr("NO_MOVE") = int{kNoMove};
}

}  // namespace posdb
