// The library's calls, with arrays and samples. The package around it makes them Python's own.

#include <fmt/ranges.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "formats/notation/board_numbers.h"
#include "formats/notation/game_name.h"
#include "formats/report/training_set.h"
#include "formats/text/units.h"
#include "library/table_access.h"
#include "posdb/posdb.h"
#include "solver/runtime/parallel.h"
#include "tools/judge/games_report.h"
#include "tools/suite/selection.h"

namespace py = pybind11;

namespace posdb {
namespace {

using Unlocked = py::call_guard<py::gil_scoped_release>;

template <class Number>
using Array = py::array_t<Number, py::array::c_style>;

void notice_signals(const Progress& /*now*/) {
  const py::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

SearchLimits limits_of(std::optional<double> seconds) {
  return {.seconds = seconds, .progress = notice_signals};
}

/// The job runs without the GIL, and its progress is where Ctrl-C is noticed.
RunOptions run_options(int threads, std::size_t memory, const py::object& progress) {
  return {.threads = threads, .memory = memory, .progress = [&progress](const Progress& now) {
            notice_signals(now);
            const py::gil_scoped_acquire lock;
            if (!progress.is_none()) progress(now.phase, now.share);
          }};
}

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

/// `filters` has keywords of Table.sample.
suite::Selection selection_of(const py::dict& filters) {
  suite::Selection selection;
  const auto has = [&](const char* key) {
    return filters.contains(key) && !filters[key].is_none();
  };
  const auto take = [&]<class Setting>(Setting& setting, const char* key) {
    if (has(key)) setting = filters[key].cast<Setting>();
  };
  const auto parse = [&](auto& setting, const char* key, auto parser) {
    try {
      if (has(key)) setting = parser(filters[key].cast<std::string>());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", key, error.what()));
    }
  };
  take(selection.sample, "n");
  take(selection.seed, "seed");
  take(selection.per_tier, "per_tier");
  take(selection.reachable, "reachable");
  take(selection.playable, "unfinished");
  take(selection.critical, "critical");
  take(selection.balanced, "balanced");
  take(selection.playouts, "playouts");
  take(selection.with_depth, "with_depth");
  take(selection.most_nodes, "max_nodes");
  take(selection.only_move, "only_move");
  take(selection.distinct, "distinct");
  take(selection.with_value, "value");
  take(selection.tries, "tries");
  take(selection.most_rows, "max_rows");
  parse(selection.classes, "classes", suite::parse_classes);
  parse(selection.stones, "stones", suite::parse_stones);
  parse(selection.results, "result", suite::parse_results);
  parse(selection.depth, "depth", suite::parse_depths);
  parse(selection.stage, "stage", suite::parse_stage);
  parse(selection.difficulty, "difficulty", suite::parse_difficulty);
  parse(selection.to_move, "to_move", parse_to_move);
  return selection;
}

/// The arrays by name, any values, and why they are short if they are.
py::tuple sample(const Table& table, const py::dict& filters) {
  const suite::Source source = TableAccess::source(table);
  suite::Selection selection = selection_of(filters);
  selection.with_options = true;
  const Columns columns = suite::columns_of(source, selection);
  std::vector<NamedArray> arrays = training_set(source.game(), {}, columns);
  std::size_t rows = 0;
  using Valuations = std::vector<std::tuple<std::string, double, double>>;
  Valuations values;
  const auto prepare = [&](std::span<const Example> examples) -> std::function<void()> {
    Valuations own;
    for (const Example& example : examples) {
      if (const auto& found = example.valuation)
        own.emplace_back(found->value, found->mean, found->temperature);
    }
    return
        [&, own, more = training_set(source.game(), examples, columns), count = examples.size()] {
          values.insert(values.end(), own.begin(), own.end());
          append_rows(arrays, more);
          rows += count;
        };
  };
  suite::Shortfall shortfall;
  {
    const py::gil_scoped_release unlocked;
    TableAccess::run(table, [&](const Resources& resources) {
      run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
        shortfall = select_in_runs(source, selection, budget, control, prepare);
      });
    });
  }
  const py::dict named;
  for (NamedArray& array : arrays) {
    array.row_shape.insert(array.row_shape.begin(), rows);
    const Bytes bytes = std::move(array.bytes);  // So that only one array is ever held twice.
    named[py::str(array.name)] =
        py::array(py::dtype(fmt::format("<i{}", array.width)), array.row_shape, bytes.data());
  }
  return py::make_tuple(named, values, shortfall.reason);
}

/// The report of `judge --games` on a callable, as JSON.
std::string judge_games(const Table& table, const py::function& player,
                        const std::string& player_name, std::uint64_t games, double check_limit,
                        const py::dict& filters) {
  const suite::Source source = TableAccess::source(table);
  const Notation& notation = TableAccess::notation(table);
  const suite::Selection selection = selection_of(filters);
  const judge::Ask ask = [&](const judge::Question& question) {
    const py::gil_scoped_acquire lock;
    Claim claim;
    claim.own.moves = {player(notation.spell(question.position), question.mover == Side::Right)
                           .cast<std::string>()};
    return claim;
  };
  const py::gil_scoped_release unlocked;
  judge::GamesCard card{player_name};
  TableAccess::run(table, [&](const Resources& resources) {
    run_job(resources, [&](MemoryBudget& budget, JobControl& control) {
      const auto openings = judge::draw_openings(source, selection, games, budget, control);
      const judge::Truth truth(source.game(), source.file(), check_limit,
                               {thread_count(), budget.limit()}, control);
      for (std::uint64_t game = 0; game < games; ++game) {
        control.check();
        const Example& opening = openings[game % openings.size()];
        card.games.push_back(judge::play_game(
            notation, truth,
            {.position = opening.position, .mover = opening.mover, .result = opening.result()},
            /*sends_moves=*/false, ask));
      }
    });
  });
  return on_one_line(judge::report_in_json({&card, 1}));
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

void define_errors(py::module_& module) {
  py::register_exception<DamagedFile>(module, "DamagedFile", PyExc_OSError);
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    // A message may quote a path, which need not be UTF-8.
    const auto text = [](const Error& error) {
      return py::reinterpret_steal<py::object>(PyUnicode_DecodeFSDefault(error.what()));
    };
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const InputError& error) {
      PyErr_SetObject(PyExc_ValueError, text(error).ptr());
    } catch (const OutOfMemory& error) {
      PyErr_SetString(PyExc_MemoryError, error.what());
    } catch (const Stopped& error) {
      PyErr_SetString(PyExc_TimeoutError, error.what());
    } catch (const FileError& error) {
      // OSError picks its subclass by the number.
      const py::object arguments =
          error.code == 0 ? text(error) : py::make_tuple(error.code, text(error));
      PyErr_SetObject(PyExc_OSError, arguments.ptr());
    }
  });
}

Side side_of(bool right) { return right ? Side::Right : Side::Left; }

void define_table(py::module_& module) {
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
  py::class_<Table>(module, "Table")
      .def(py::init(open))
      .def("with_time_limit",
           [](const Table& table, std::optional<double> seconds) {
             return table.with(limits_of(seconds));
           })
      .def("searches", [](const Table& table) { return table.info().searches; })
      .def("result", result, Unlocked())
      .def("depth", depth, Unlocked())
      .def("score", score, Unlocked())
      .def("results", results)
      .def("info", info)
      .def("longest", longest)
      .def("toughest_move", toughest_move, Unlocked())
      .def("judge", judge_games)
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
      .def("spell_board",
           [](const Table& table, const AnyBoard& board) {
             return spell_board(TableAccess::notation(table), board);
           })
      .def("spell_boards", spell_boards<std::int8_t>)
      .def("spell_heaps", spell_boards<std::int32_t>)
      .def("read_boards", read_boards)
      .def("sample", sample)
      .def("draw", &Table::draw, Unlocked())
      .def("outcomes", outcomes<std::int8_t>)
      .def("outcomes_of_heaps", outcomes<std::int32_t>)
      .def("right_moves", right_moves)
      .def("move_results", move_results);
}

void define_jobs(py::module_& module) {
  module.def(
      "generate",
      [](std::string_view game, const std::string& path, bool misere,
         const std::optional<std::string>& from, bool depth, const std::string& engine,
         const std::string& graph_format, bool force, bool skip_existing, bool restart,
         const std::string& work_dir, bool full, bool no_depth, std::optional<int> opening,
         int threads, std::size_t memory, const py::object& progress) {
        generate(game, path,
                 {misere, from, depth, engine, graph_format, force, skip_existing, restart,
                  work_dir, run_options(threads, memory, progress), full, no_depth, opening});
      },
      Unlocked());
  module.def(
      "forecast",
      [](std::string_view game, const std::string& path, bool misere,
         const std::optional<std::string>& from, bool depth, const std::string& engine,
         const std::string& graph_format, const std::string& work_dir, bool full, bool no_depth,
         std::optional<int> opening, int threads, std::size_t memory, const py::object& progress) {
        const GenerateForecast needs = forecast(game, path,
                                                {.misere = misere,
                                                 .from = from,
                                                 .depth = depth,
                                                 .engine = engine,
                                                 .graph_format = graph_format,
                                                 .work_dir = work_dir,
                                                 .run = run_options(threads, memory, progress),
                                                 .full = full,
                                                 .no_depth = no_depth,
                                                 .opening = opening});
        return std::tuple(needs.engine, needs.memory_bytes, needs.memory_range, needs.disk_bytes,
                          needs.disk_range, needs.seconds, needs.fits);
      },
      Unlocked());
  module.def(
      "solve",
      [](std::string_view game, const std::optional<std::string>& position, bool misere,
         const std::string& engine, int threads, std::size_t memory, const py::object& progress) {
        return name(
            solve(game, position, {misere, run_options(threads, memory, progress), engine}));
      },
      Unlocked());
  module.def(
      "evaluate",
      [](std::string_view expression, std::size_t memory, const py::object& progress) {
        return Value(expression, run_options(0, memory, progress)).str();
      },
      Unlocked());
  module.def(
      "outcome_of_value", [](std::string_view text) { return name(Value(text).outcome()); },
      Unlocked());
  module.def(
      "atomic_weight_of_value",
      [](std::string_view text) {
        const std::optional<Value> weight = Value(text).atomic_weight();
        return weight ? std::optional(weight->str()) : std::nullopt;
      },
      Unlocked());
  module.def("spell_board", [](std::string_view game, std::string_view graph_format,
                               const AnyBoard& board) {
    const GamePtr rules = parse_game(game, {.graph_format = parse_graph_format(graph_format)});
    return spell_board(Notation(*rules), board);
  });
  module.def("parse_bytes", parse_bytes);
}

}  // namespace
}  // namespace posdb

PYBIND11_MODULE(_core, module) {
  posdb::define_errors(module);
  posdb::define_table(module);
  posdb::define_jobs(module);
  module.attr("NO_MOVE") = int{posdb::kNoMove};
}
