#include "solver/diagram/workshop.h"

#include <algorithm>

#include "solver/runtime/parallel.h"

namespace posdb::diagram {

Workshop::Workshop(Levels levels, Score top, MemoryBudget& budget, JobControl& control)
    : levels_(std::move(levels)),
      budget_(budget),
      control_(control),
      forest_(budget, levels_.kind, levels_.width(), top),
      memo_(budget) {
  for (int i = 0; i < thread_count(); ++i) workers_.push_back(std::make_unique<Worker>(*this));
  grow_cache();
}

void Workshop::run(std::size_t count, const Task& task) {
  std::vector<std::uint64_t> steps(count);
  std::vector<std::uint8_t> done(count);
  for (bool full = true; full;) {
    control_.check();
    try {
      parallel_each(count, [&](std::size_t i) {
        if (done[i] != 0) return;
        Worker& worker = *workers_[thread_index()];
        const std::uint64_t before = worker.operations.steps();
        task(worker, i);
        steps[i] = worker.operations.steps() - before;
        done[i] = 1;
      });
      full = false;
    } catch (const TableFull&) {
      make_room();
    }
  }
  effort_.steps = 0;
  for (const auto& worker : workers_) effort_.steps += worker->operations.steps();
  if (count > 0) effort_.critical_path += std::ranges::max(steps);
}

void Workshop::rewrite(std::span<Pair> items,
                       const std::function<void(Worker&, std::span<Pair>)>& task) {
  // Large slices make large batches, and small ones at the end let the threads finish together.
  constexpr std::size_t kLargest = 1 << 14;
  std::vector<std::size_t> ends = {0};
  while (ends.back() < items.size()) {
    ends.push_back(ends.back() +
                   std::min(kLargest, (items.size() - ends.back()) / (2 * workers_.size()) + 1));
  }
  run(ends.size() - 1, [&](Worker& worker, std::size_t i) {
    const auto slice = items.subspan(ends[i], ends[i + 1] - ends[i]);
    Scratch::Frame frame(worker.operations.scratch());
    const auto copy = frame.take<Pair>(slice.size());
    std::ranges::copy(slice, copy.begin());
    task(worker, copy);
    std::ranges::copy(copy, slice.begin());
  });
}

void Workshop::maximise(std::span<Pair> operands) {
  rewrite(operands, [](Worker& worker, std::span<Pair> slice) {
    Scratch::Frame frame(worker.operations.scratch());
    const auto results = frame.take<NodeId>(slice.size());
    worker.operations.max(slice, results);
    for (std::size_t i = 0; i < slice.size(); ++i) slice[i].first = results[i];
  });
}

void Workshop::make_room() {
  for (RecordTable* table : {&forest_.nodes(), &memo_.table()}) {
    if (table->nearly_full()) grow(*table);
  }
  grow_cache();
}

/// A solve takes about ten steps for each node it makes, and reuses them from far back. A small
/// cache costs many times the steps, so it runs well ahead of the nodes until memory counts.
void Workshop::grow_cache() {
  constexpr std::size_t kGenerous = std::size_t{32} << 20;
  const std::size_t capacity = forest_.nodes().capacity();
  const std::size_t wanted = std::max(std::min(8 * capacity, kGenerous), 2 * capacity);
  OperationCache& cache = forest_.cache();
  while (OperationCache::max_records(cache.set_bits()) < capacity ||
         (OperationCache::kWays << (cache.set_bits() + 1) <= wanted &&
          OperationCache::kSetBytes << cache.set_bits() < budget_.room() / 3)) {
    cache.double_size();
  }
}

void Workshop::grow(RecordTable& table) {
  // Small tables grow faster, since each pause costs the work in hand.
  constexpr std::size_t kSmall = std::size_t{16} << 20;
  const std::size_t capacity = table.capacity();
  const std::size_t wanted = capacity * (capacity * table.bytes_per_record() < kSmall ? 3 : 1);
  const std::size_t affordable = budget_.room() / 4 * 3 / table.bytes_per_record();
  if (affordable <= capacity / 16) budget_.refuse();
  const std::size_t allowed = std::max<std::size_t>(1, kMaxRecords - capacity);
  table.reserve(capacity + std::min({wanted, affordable, allowed}));
}

void Workshop::close() {
  workers_.clear();
  memo_.table().release();
  forest_.cache().release();
  forest_.nodes().drop_index();
}

}  // namespace posdb::diagram
