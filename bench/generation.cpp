#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"
#include "solver/plain/plain_solver.h"

namespace posdb {
namespace {

void engine(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  double positions = 0;
  while (state.KeepRunning())
    positions = solve_in_memory(*game)->header().census.legal().convert_to<double>();
  report_rate(state, "positions", positions);
}

void plain(benchmark::State& state, const char* name) {
  const GamePtr game = parse_game(name);
  double positions = 0;
  while (state.KeepRunning()) positions = PlainSolver(*game).census().legal().convert_to<double>();
  report_rate(state, "positions", positions);
}

void by_the_clock(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(engine, hex_5x3, "hex:5x3")->Apply(by_the_clock);
BENCHMARK_CAPTURE(plain, hex_5x3, "hex:5x3")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, mnk_5_3_3, "mnk:5,3,3")->Apply(by_the_clock);
BENCHMARK_CAPTURE(plain, mnk_5_3_3, "mnk:5,3,3")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, col_4x4, "col:grid:4x4")->Apply(by_the_clock);
BENCHMARK_CAPTURE(plain, col_4x4, "col:grid:4x4")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, nim_100_100_100, "nim:100,100,100")->Apply(by_the_clock);
BENCHMARK_CAPTURE(plain, nim_100_100_100, "nim:100,100,100")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, hex_5x6, "hex:5x6")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, connect4_5x5, "connect4:5x5")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, y_6, "y:6")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, makerbreaker_5_4_4, "makerbreaker:5,4,4")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, notakto_5_5_4, "notakto:5,5,4")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, nogo_4x4, "nogo:grid:4x4")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, domineering_5x5, "domineering:5x5")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, cram_5x5, "cram:5x5")->Apply(by_the_clock);
BENCHMARK_CAPTURE(engine, colouring_3_4x4, "colouring:3:grid:4x4")->Apply(by_the_clock);

}  // namespace
}  // namespace posdb
