#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"

namespace posdb {
namespace {

constexpr std::size_t kQueries = 1'000'000;

std::vector<State> in_a_row(const std::vector<Position>& positions) {
  std::vector<State> states;
  for (const Position& position : positions)
    states.insert(states.end(), position.begin(), position.end());
  return states;
}

/// The same random queries both ways, each on a table that has just been opened.
void queries(benchmark::State& state, const char* name) {
  const auto files = make_memory_file_system();
  const GamePtr game = parse_game(name);
  generate(*game, *files, "table");
  const std::vector<Position> positions = uniform_positions(*game, kQueries);
  const std::vector<State> states = in_a_row(positions);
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

/// Equally many of each stone count, with even stones.
std::vector<Position> balanced_positions(const Game& game, std::size_t count) {
  Random random(1);
  std::vector<Position> positions(count, game.start());
  for (std::size_t i = 0; i < count; ++i) {
    const std::vector<int> order = random_order(game.sites(), random);
    for (std::size_t stone = 0; stone < i % (order.size() + 1); ++stone)
      positions[i][order[stone]] = stone % 2 == 0 ? kLeft : kRight;
  }
  return positions;
}

/// What it costs to search the late tiers, or with `full` to store them, on one thread. A lone
/// query finds nothing in the cache.
void late_tiers(benchmark::State& state, const char* name, bool full) {
  constexpr std::size_t kLoneQueries = 20'000;
  const auto files = make_memory_file_system();
  const GamePtr game = parse_game(name);
  generate(*game, *files, "table", {.full = full, .work = {.interval = std::nullopt}});
  const auto measure = [&](const std::string& kind, const std::vector<Position>& positions) {
    const std::vector<State> states = in_a_row(positions);
    std::vector<Outcome> results(kQueries);
    const double batch =
        seconds_of([&, table = TableReader(*files, "table")] { table.outcomes(states, results); });
    const double lone = seconds_of([&, table = TableReader(*files, "table", {.cache_bytes = 0})] {
      for (std::size_t i = 0; i < kLoneQueries; ++i) results[i] = table.outcome(positions[i]);
    });
    state.counters[kind + "_batch/s"] = kQueries / batch;
    state.counters[kind + "_lone_us"] = 1e6 * lone / kLoneQueries;
  };
  while (state.KeepRunning()) {
    measure("uniform", uniform_positions(*game, kQueries));
    measure("balanced", balanced_positions(*game, kQueries));
  }
  state.counters["bytes"] = static_cast<double>(files->open("table")->size());
}

BENCHMARK_CAPTURE(late_tiers, searched, "mnk:5,5,4", false)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(late_tiers, stored, "mnk:5,5,4", true)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(queries, hex_6x6, "hex:6x6")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(queries, mnk_5_4_4, "mnk:5,4,4")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(queries, mnk_5_5_4, "mnk:5,5,4")->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace posdb
