#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/diagram/engine.h"
#include "solver/runtime/resources.h"

namespace posdb {
namespace {

/// Work over critical path: how many cores the solve could keep busy. Rounds are cut into tasks as
/// they would be for so many threads, and steps are counted, so the machine need not have them.
void parallelism(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  while (state.KeepRunning()) {
    const auto files = make_memory_file_system();
    const auto file = files->claim("table");
    ContainerWriter table(*file);
    Workspace workspace(*files, "table", {.interval = std::nullopt}, {});
    Header header{.game = game->spec(), .root = game->start()};
    run_job({.threads = static_cast<int>(state.range())},
            [&](MemoryBudget& budget, JobControl& control) {
              Job job{*game, header, table, workspace, std::nullopt, budget, control};
              const diagram::Effort effort = diagram::solve(job);
              state.counters["steps"] = static_cast<double>(effort.steps);
              state.counters["work/path"] =
                  static_cast<double>(effort.steps) / static_cast<double>(effort.critical_path);
            });
  }
}

BENCHMARK_CAPTURE(parallelism, hex_6x6, "hex:6x6")
    ->Arg(32)
    ->Arg(128)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace posdb
