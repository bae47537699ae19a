// Opening a table, its info, and questions about one position.

#include <tuple>

#include "python/bindings.h"

namespace posdb {
namespace {

SearchLimits limits_of(std::optional<double> seconds) {
  return {.seconds = seconds, .progress = notice_signals};
}

py::dict counts_of(const std::map<Outcome, std::string>& classes) {
  py::dict counts;
  for (const auto& [outcome, decimal] : classes)
    counts[py::str(name(outcome))] = py::int_(py::str(decimal));
  return counts;
}

py::dict longest(const Table& table) {
  using namespace py::literals;
  if (!table.info().depth) return {};
  py::dict keys("longest"_a = py::none(), "longest_position"_a = py::none(),
                "longest_to_move"_a = py::none());
  if (const std::optional<LongestWin> found = table.longest()) {
    keys["longest"] = found->depth;
    keys["longest_position"] = found->position;
    keys["longest_to_move"] = found->mover == Side::Left ? "left" : "right";
  }
  return keys;
}

py::dict info(const Table& table) {
  using namespace py::literals;
  const TableInfo& info = table.info();
  py::list by_stones;
  for (const auto& classes : info.by_stones) by_stones.append(counts_of(classes));
  return py::dict("game"_a = info.game, "misere"_a = info.misere,
                  "positions"_a = py::int_(py::str(info.positions)),
                  "classes"_a = counts_of(info.classes), "by_stones"_a = by_stones,
                  "start"_a = info.start == Outcome::Illegal && info.searches
                                  ? std::nullopt
                                  : std::optional(name(info.start)),
                  "opening"_a = info.opening, "from"_a = info.from, "whole"_a = info.whole,
                  "depth"_a = info.depth, "names"_a = info.names, "hand"_a = info.hand,
                  "columns"_a = info.columns, "rows"_a = info.rows, "engine"_a = info.engine,
                  "digest"_a = info.digest, "searched_cells"_a = info.searched_cells,
                  "format_version"_a = info.format_version, "bytes"_a = info.bytes);
}

Side side_of(bool right) { return right ? Side::Right : Side::Left; }

}  // namespace

void define_table(py::class_<Table>& table_class) {
  const auto open = [](const std::string& source, bool is_game, int threads, std::size_t memory,
                       bool with_depth, std::optional<double> seconds, bool misere,
                       const std::string& graph_format, const std::string& engine) {
    const py::gil_scoped_release unlocked;
    const TableOptions options{threads, memory,       with_depth, limits_of(seconds),
                               misere,  graph_format, engine};
    return is_game ? Table::of_game(source, options) : Table(source, options);
  };
  const auto turn = [](const Table& table, std::string_view position, bool right) {
    const Turn found = table.turn(position, side_of(right));
    return std::tuple(name(found.result), found.best, found.depth, found.score);
  };
  const auto result = [](const Table& table, std::string_view position, bool right) {
    return name(table.result(position, side_of(right)));
  };
  const auto depth = [](const Table& table, std::string_view position, bool right) {
    return table.depth(position, side_of(right));
  };
  const auto score = [](const Table& table, std::string_view position, bool right) {
    return table.score(position, side_of(right));
  };
  const auto toughest_move = [](const Table& table, std::string_view position, bool right) {
    return table.toughest_move(position, side_of(right));
  };
  table_class.def(py::init(open))
      .def("with_time_limit",
           [](const Table& table, std::optional<double> seconds) {
             return table.with(limits_of(seconds));
           })
      .def("searches", [](const Table& table) { return table.info().searches; })
      .def("result", result, Unlocked())
      .def("depth", depth, Unlocked())
      .def("score", score, Unlocked())
      .def("info", info)
      .def("longest", longest)
      .def("toughest_move", toughest_move, Unlocked())
      .def("pieces_move", [](const Table& table) { return table.info().pieces_move; })
      .def(
          "outcome",
          [](const Table& table, std::string_view position) {
            return name(table.outcome(position));
          },
          Unlocked())
      .def("turn", turn, Unlocked())
      .def("right_is_to_move",
           [](const Table& table, std::string_view position) {
             return table.side_to_move(position) == Side::Right;
           })
      .def("spell", &Table::spell)
      .def("draw", &Table::draw, Unlocked());
}

}  // namespace posdb
