// The calls that choose positions: for a training set, and as openings for the judge.

#include <fmt/format.h>

#include <tuple>

#include "formats/report/training_set.h"
#include "library/table_access.h"
#include "python/bindings.h"
#include "solver/runtime/parallel.h"
#include "tools/judge/games_report.h"
#include "tools/suite/selection.h"

namespace posdb {
namespace {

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

}  // namespace

void define_suites(py::class_<Table>& table_class) {
  table_class.def("sample", sample).def("judge", judge_games);
}

}  // namespace posdb
