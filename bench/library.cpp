#include <cstdlib>

#include "bench/rates.h"
#include "posdb/posdb.h"

// The public batch calls, on the table that POSDB_TABLE names. python_batches.py does the same.

namespace posdb {
namespace {

template <class Call>
void batch(benchmark::State& state, std::size_t count, Call call) {
  const char* const path = std::getenv("POSDB_TABLE");
  if (path == nullptr) return state.SkipWithError("set POSDB_TABLE");
  const Table table(path);
  Random random(1);
  std::vector<std::int8_t> boards(count * table.info().names.size());
  for (std::int8_t& cell : boards) cell = static_cast<std::int8_t>(random() % 3 - 1);
  call(table, boards);
  while (state.KeepRunning()) benchmark::DoNotOptimize(call(table, boards));
  report_rate(state, "boards", static_cast<double>(count));
}

void library_outcomes(benchmark::State& state) {
  batch(state, 1'000'000,
        [](const Table& table, const auto& boards) { return table.outcomes(boards); });
}

void library_move_results(benchmark::State& state) {
  const std::vector<Side> movers(200'000, Side::Left);
  batch(state, movers.size(),
        [&](const Table& table, const auto& boards) { return table.move_results(boards, movers); });
}

BENCHMARK(library_outcomes)->UseRealTime()->Iterations(10);
BENCHMARK(library_move_results)->UseRealTime()->Iterations(10);

}  // namespace
}  // namespace posdb
