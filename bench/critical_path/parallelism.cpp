#include <benchmark/benchmark.h>

#include "bench/critical_path/model.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"

namespace posdb {
namespace {

/// How many cores a whole job could keep busy, from the rules to the counts.
void parallelism(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  while (state.KeepRunning()) {
    const ModelTime before = model_time();
    generate(*game, *make_memory_file_system(), "table",
             {.resources = {.threads = kModelThreads}, .work = {.interval = std::nullopt}});
    const ModelTime after = model_time();
    state.counters["work/path"] =
        (after.work - before.work) / (after.critical_path - before.critical_path);
    state.counters["speed-up"] =
        (after.work - before.work) / (after.on_threads - before.on_threads);
  }
}

BENCHMARK_CAPTURE(parallelism, hex_6x6, "hex:6x6")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(parallelism, hex_6x7, "hex:6x7")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(parallelism, nogo_7x3, "nogo:grid:7x3")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace posdb
