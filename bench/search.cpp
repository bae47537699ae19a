#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/solve.h"

namespace posdb {
namespace {

/// The second player's result after each of the 25 openings of Hex 7x7 that differ under a half
/// turn. Each starts with an empty table.
void hex_openings(benchmark::State& state) {
  const GamePtr game = parse_game("hex:7x7");
  double nodes = 0;
  int wins = 0;
  while (state.KeepRunning()) {
    for (int cell = 0; cell <= game->sites() / 2; ++cell) {
      const Position position = after(game->start(), {cell, kLeft});
      Solver solver(game, {.method = Method::Search,
                           .resources = {.threads = static_cast<int>(state.range(0))}});
      solver.prepare(position);
      wins += static_cast<int>(solver.result(position, Side::Right) == Result::Loss);
      nodes += static_cast<double>(solver.nodes().value());
    }
  }
  state.counters["nodes"] = nodes;
  state.counters["winning_openings"] = wins;
}

BENCHMARK(hex_openings)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->Iterations(1)
    ->UseRealTime()
    ->MeasureProcessCPUTime()
    ->Unit(benchmark::kSecond);

}  // namespace

}  // namespace posdb
