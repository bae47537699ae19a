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

/// The first player's result, in a game that the last move wins.
void last_move_wins(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  while (state.KeepRunning()) {
    Solver solver(game, {.method = Method::Search, .resources = {.threads = 1}});
    solver.prepare(game->start());
    state.counters["wins"] = solver.result(game->start(), Side::Left) == Result::Win ? 1 : 0;
    state.counters["nodes"] = static_cast<double>(solver.nodes().value());
  }
}

BENCHMARK_CAPTURE(last_move_wins, domineering, "domineering:7x7")->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(last_move_wins, nogo, "nogo:grid:4x4")->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(last_move_wins, clobber, "clobber:5x4")->Unit(benchmark::kSecond);

}  // namespace

}  // namespace posdb
