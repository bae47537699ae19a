#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"

namespace posdb {
namespace {

/// The same job with checkpoints and without, turn about, in the current folder.
void checkpoints(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  const std::string path = "checkpoints-benchmark.posdb";
  const auto run = [&](const JobOptions& options) {
    const double seconds = seconds_of([&] { generate(*game, disk(), path, options); });
    disk().remove(path);
    return seconds;
  };
  double with = 0;
  double without = 0;
  while (state.KeepRunning()) {
    with += run({});
    without += run({.work = {.interval = std::nullopt}});
  }
  state.counters["with/without"] = with / without;
}

BENCHMARK_CAPTURE(checkpoints, hex_6x6, "hex:6x6")->Iterations(4)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(checkpoints, mnk_5_5_4, "mnk:5,5,4")->Iterations(2)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace posdb
