#include "bench/rates.h"
#include "formats/graph/graph6.h"
#include "generator/sampling/random_graphs.h"
#include "solver/plain/plain_solver.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"
#include "solver/value/calculator.h"
#include "solver/value/graph_sweep.h"

namespace posdb {
namespace {

void value_of(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  while (state.KeepRunning()) {
    run_job({}, [&](MemoryBudget& budget, JobControl& control) {
      benchmark::DoNotOptimize(
          value::Calculator(budget.room(), control).value(game, game->start()));
    });
  }
}

void once(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(value_of, nodekayles_path_500, "nodekayles:path:500")->Apply(once);
BENCHMARK_CAPTURE(value_of, nodekayles_grid_3x12, "nodekayles:grid:3x12")->Apply(once);
BENCHMARK_CAPTURE(value_of, nodekayles_queens_10, "nodekayles:queens:10")->Apply(once);
BENCHMARK_CAPTURE(value_of, nodekayles_gpetersen_20_2, "nodekayles:gpetersen:20,2")->Apply(once);
BENCHMARK_CAPTURE(value_of, col_path_200, "col:path:200")->Apply(once);
BENCHMARK_CAPTURE(value_of, col_grid_3x9, "col:grid:3x9")->Apply(once);
BENCHMARK_CAPTURE(value_of, snort_path_16, "snort:path:16")->Apply(once);

/// Col on random graphs of nine vertices, with all threads: by `sweep`, or by the plain solver.
void sweep_col(benchmark::State& state) {
  Random random(1);
  std::vector<value::Swept> graphs(2000);
  for (value::Swept& swept : graphs) swept.text = to_graph6(graphs::random_graph(9, 50, random));
  while (state.KeepRunning()) {
    run_job({}, [&](MemoryBudget& budget, JobControl& control) {
      if (state.range(0) == 0) return value::sweep(graphs, {"col"}, budget, control);
      parallel_each(graphs.size(), [&](std::size_t i) {
        const GamePtr game = parse_game("col:g6:" + graphs[i].text);
        graphs[i].outcome = PlainSolver(*game).outcome(game->start());
      });
    });
  }
  report_rate(state, "graphs", static_cast<double>(graphs.size()));
}
BENCHMARK(sweep_col)->ArgName("plain")->DenseRange(0, 1)->UseRealTime();

}  // namespace
}  // namespace posdb
