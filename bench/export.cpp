#include "bench/rates.h"
#include "formats/notation/game_name.h"
#include "solver/generate.h"
#include "tools/suite/selection.h"

namespace posdb {
namespace {

/// Every reachable position as TSV, which is counted and not written. The argument is the threads.
void export_reachable(benchmark::State& state, const char* name) {
  const auto files = make_memory_file_system();
  generate(*parse_game(name), *files, "table");
  const TableReader table(*files, "table");
  const ExampleWriter writer(table.game(), RowFormat::Tsv, {.result = true, .best = true});
  std::size_t rows = 0;
  std::size_t bytes = 0;
  const auto prepare = [&](std::span<const Example> examples) -> std::function<void()> {
    return [&, count = examples.size(), size = writer.lines(examples).size()] {
      rows += count;
      bytes += size;
    };
  };
  while (state.KeepRunning()) {
    rows = bytes = 0;
    run_job({.threads = static_cast<int>(state.range())},
            [&](MemoryBudget& budget, JobControl& control) {
              suite::select_in_runs(table, {.reachable = true, .with_options = true}, budget,
                                    control, prepare);
            });
  }
  report_rate(state, "rows", static_cast<double>(rows));
  report_rate(state, "bytes", static_cast<double>(bytes));
}

void on_one_thread_and_two(benchmark::internal::Benchmark* run) {
  run->DenseRange(1, 2)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
}

BENCHMARK_CAPTURE(export_reachable, mnk_4_4_4, "mnk:4,4,4")->Apply(on_one_thread_and_two);
BENCHMARK_CAPTURE(export_reachable, connect4_5x4, "connect4:5x4")->Apply(on_one_thread_and_two);

}  // namespace
}  // namespace posdb
