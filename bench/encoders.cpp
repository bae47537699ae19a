#include <algorithm>

#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "generator/game/packed_rules.h"
#include "generator/sampling/random.h"

namespace posdb {
namespace {

/// Packing a position, and listing its moves.
void moves(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  Random random(1);
  std::vector<Position> positions;
  while (positions.size() < 1000) {
    if (Position position = random_position(*game, random); game->rules().legal(position))
      positions.push_back(std::move(position));
  }
  with_packed(game->rules(), [&](const auto& rules) {
    for (std::vector<Move> found; state.KeepRunning();) {
      for (const Position& position : positions) {
        found.clear();
        if (const auto boards = rules.pack(position); !rules.verdict(boards))
          rules.add_moves(boards, Side::Left, found);
      }
    }
  });
  report_rate(state, "positions", 1000);
}
BENCHMARK_CAPTURE(moves, hex_6x6, "hex:6x6");
BENCHMARK_CAPTURE(moves, nogo_5x5, "nogo:grid:5x5");
BENCHMARK_CAPTURE(moves, domineering_8x8, "domineering:8x8");

/// The start of the middle tier: as the encoder lists it, and with the test for legality.
void enumerate(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  const int stones = game->encoder().max_stones() / 2;
  const std::uint64_t count = std::min<std::uint64_t>(1 << 18, game->encoder().tier_size(stones));
  const auto visit = [&, checks = state.range(0) != 0](const Position& position) {
    benchmark::DoNotOptimize(checks && game->rules().legal(position));
  };
  while (state.KeepRunning()) game->encoder().enumerate(stones, 0, count, visit);
  report_rate(state, "arrangements", static_cast<double>(count));
}
BENCHMARK_CAPTURE(enumerate, hex_6x6, "hex:6x6")->ArgName("legal")->DenseRange(0, 1);
BENCHMARK_CAPTURE(enumerate, mnk_5_5_4, "mnk:5,5,4")->ArgName("legal")->Arg(1);
BENCHMARK_CAPTURE(enumerate, col_5x6, "col:grid:5x6")->ArgName("legal")->Arg(1);
BENCHMARK_CAPTURE(enumerate, nim_100_100_100, "nim:100,100,100")->ArgName("legal")->Arg(1);

}  // namespace
}  // namespace posdb
