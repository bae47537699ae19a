#include <algorithm>

#include "bench/rates.h"
#include "formats/graph/graph6.h"
#include "formats/notation/game_name.h"
#include "generator/graph/families.h"
#include "generator/sampling/random_graphs.h"
#include "generator/symmetry/canonical.h"
#include "solver/generate.h"

namespace posdb {
namespace {

/// Solves Col on a graph as it is, and then shuffled: the slowest time over the fastest.
void shuffled(benchmark::State& state, Graph (*make)(Random&)) {
  Random random(1);
  Graph graph = make(random);
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    seconds.push_back(
        seconds_of([&] { solve_in_memory(*parse_game("col:g6:" + to_graph6(graph))); }));
    graph = renumbered(graph, random_order(graph.size(), random));
  }
  state.counters["slowest/fastest"] = std::ranges::max(seconds) / std::ranges::min(seconds);
}

void six_times(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(6)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(shuffled, grid_5x5, [](Random&) {
  return graphs::grid({5, 5});
})->Apply(six_times);
BENCHMARK_CAPTURE(shuffled, tree_40, [](Random& random) {
  return graphs::random_tree(40, random);
})->Apply(six_times);
BENCHMARK_CAPTURE(shuffled, gpetersen_11_2, [](Random&) {
  return graphs::generalised_petersen(11, 2);
})->Apply(six_times);
BENCHMARK_CAPTURE(shuffled, cubic_24, [](Random& random) {
  return graphs::random_cubic(24, random);
})->Apply(six_times);

}  // namespace
}  // namespace posdb
