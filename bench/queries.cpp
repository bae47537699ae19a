#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"

namespace posdb {
namespace {

constexpr std::size_t kQueries = 1'000'000;

/// The same random queries both ways, each on a table that has just been opened.
void queries(benchmark::State& state, const char* name) {
  const auto files = make_memory_file_system();
  const GamePtr game = parse_game(name);
  generate(*game, *files, "table");
  const std::vector<Position> positions = uniform_positions(*game, kQueries);
  std::vector<State> states;
  for (const Position& position : positions)
    states.insert(states.end(), position.begin(), position.end());
  std::vector<Outcome> singly(kQueries);
  std::vector<Outcome> together(kQueries);
  while (state.KeepRunning()) {
    const double one_by_one = seconds_of([&, table = TableReader(*files, "table")] {
      for (std::size_t i = 0; i < kQueries; ++i) singly[i] = table.outcome(positions[i]);
    });
    const auto batch = [&](int threads) {
      return seconds_of([&, table = TableReader(*files, "table")] {
        table.outcomes(states, together, on_threads(threads));
      });
    };
    state.counters["one_by_one/s"] = kQueries / one_by_one;
    state.counters["batch_ratio"] = one_by_one / batch(0);
    state.counters["on_one_thread"] = one_by_one / batch(1);
  }
  if (singly != together) state.SkipWithError("the answers differ");
}

BENCHMARK_CAPTURE(queries, hex_6x6, "hex:6x6")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(queries, mnk_5_4_4, "mnk:5,4,4")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(queries, mnk_5_5_4, "mnk:5,5,4")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace posdb
