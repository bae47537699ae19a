#include <fmt/format.h>

#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"

namespace posdb {
namespace {

std::string example(const char* name) {
  return fmt::format("rules:{}/{}.toml", POSDB_EXAMPLE_RULES, name);
}

/// A whole table, with its counts and its chunks packed, on one thread.
void dense_table(benchmark::State& state, const std::string& name, bool depth) {
  const GamePtr game = parse_game(name);
  double positions = 0;
  while (state.KeepRunning()) {
    const auto table =
        solve_in_memory(*game, {.resources = {.threads = 1}, .engine = "dense", .depth = depth});
    positions = table->header().census.legal().convert_to<double>();
    state.counters["bytes"] = static_cast<double>(table->container().bytes());
  }
  report_rate(state, "positions", positions);
}

void by_processor_time(benchmark::internal::Benchmark* benchmark) {
  benchmark->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(dense_table, quixo_4_with_depths, "quixo:4", true)->Apply(by_processor_time);
BENCHMARK_CAPTURE(dense_table, quixo_4, "quixo:4", false)->Apply(by_processor_time);
BENCHMARK_CAPTURE(dense_table, clobber_5x4, "clobber:5x4", false)->Apply(by_processor_time);
BENCHMARK_CAPTURE(dense_table, teeko_with_depths, example("teeko"), true)->Apply(by_processor_time);
BENCHMARK_CAPTURE(dense_table, nogo_5x4, "nogo:grid:5x4", false)->Apply(by_processor_time);

/// Each query finds nothing in the cache.
void dense_lone_query(benchmark::State& state, const char* name, bool depth) {
  const auto files = make_memory_file_system();
  generate(*parse_game(name), *files, "t", {.depth = depth, .work = {.interval = std::nullopt}});
  const TableReader table(*files, "t", {.cache_bytes = 0});
  const std::vector<Position> positions = uniform_positions(table.game(), 1000);
  for (std::size_t i = 0; state.KeepRunning(); ++i)
    benchmark::DoNotOptimize(table.outcome(positions[i % positions.size()]));
}
BENCHMARK_CAPTURE(dense_lone_query, quixo_4_with_depths, "quixo:4", true)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(dense_lone_query, clobber_5x4, "clobber:5x4", false)
    ->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace posdb
