#include "bench/rates.h"
#include "formats/text/game_name.h"
#include "solver/generate.h"

namespace posdb {
namespace {

constexpr std::size_t kQueries = 1'000'000;

void one_by_one(benchmark::State& state, const char* name) {
  const auto table = solve_in_memory(*parse_game(name));
  const std::vector<Position> positions = uniform_positions(table->game(), kQueries);
  while (state.KeepRunning()) {
    for (const Position& position : positions) benchmark::DoNotOptimize(table->outcome(position));
  }
  report_rate(state, "queries", kQueries);
}
BENCHMARK_CAPTURE(one_by_one, hex_6x6, "hex:6x6")->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(one_by_one, mnk_5_4_4, "mnk:5,4,4")->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace posdb
