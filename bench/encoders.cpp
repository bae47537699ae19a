#include <algorithm>

#include "bench/rates.h"
#include "formats/notation/game_name.h"

namespace posdb {
namespace {

void round_trip(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  const std::vector<Position> positions = uniform_positions(*game, 1000);
  while (state.KeepRunning()) {
    for (const Position& position : positions)
      benchmark::DoNotOptimize(game->encoder().decode(game->encoder().encode(position)));
  }
  report_rate(state, "positions", 1000);
}
BENCHMARK_CAPTURE(round_trip, hex_6x6, "hex:6x6");
BENCHMARK_CAPTURE(round_trip, nim_100_100_100, "nim:100,100,100");

/// The start of the middle tier: as the encoder lists it, and with the test for legality.
void enumerate(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  const int stones = game->encoder().max_stones() / 2;
  const std::uint64_t count = std::min<std::uint64_t>(1 << 18, game->encoder().tier_size(stones));
  const auto visit = [](const Bitboards& boards) { benchmark::DoNotOptimize(&boards); };
  while (state.KeepRunning()) {
    state.range(0) != 0 ? game->enumerate(stones, 0, count, visit)
                        : game->encoder().enumerate(stones, 0, count, visit);
  }
  report_rate(state, "arrangements", static_cast<double>(count));
}
BENCHMARK_CAPTURE(enumerate, hex_6x6, "hex:6x6")->ArgName("legal")->DenseRange(0, 1);
BENCHMARK_CAPTURE(enumerate, mnk_5_5_4, "mnk:5,5,4")->ArgName("legal")->Arg(1);
BENCHMARK_CAPTURE(enumerate, col_5x6, "col:grid:5x6")->ArgName("legal")->Arg(1);
BENCHMARK_CAPTURE(enumerate, nim_100_100_100, "nim:100,100,100")->ArgName("legal")->Arg(1);

}  // namespace
}  // namespace posdb
