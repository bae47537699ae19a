#include "solver/diagram/solve/crew.h"

#include <algorithm>

#include "solver/diagram/solve/collector.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {
namespace {

constexpr std::size_t kScratchPerThread = std::size_t{2} << 20;

}  // namespace

Workshop::Workshop(SiteKind kind, Levels levels, const Scoring& scoring, MemoryBudget& budget,
                   JobControl& control)
    : levels_(std::move(levels)),
      budget_(budget),
      control_(control),
      forest_(budget, kind, node_width(kind, levels_), scoring.top, scoring.counts_moves),
      memo_(budget),
      workers_(thread_count()),
      spare_(kScratchPerThread * workers_.size()) {
  replace_workers();
  grow_cache();
}

void Workshop::replace_workers() {
  for (auto& worker : workers_) worker = std::make_unique<Worker>(*this);
}

void Workshop::pause_when(std::function<bool()> wanted, std::function<void()> pause) {
  pause_wanted_ = std::move(wanted);
  pause_ = std::move(pause);
}

void Workshop::run(std::size_t count, const Task& task) {
  struct Paused {};
  std::vector<std::uint64_t> steps(count);
  std::vector<std::uint8_t> done(count);
  const auto attempt = [&](std::size_t i) {
    if (done[i] != 0) return;
    Worker& worker = *workers_[thread_index()];
    const std::uint64_t before = worker.operations.steps();
    task(worker, i);
    steps[i] = worker.operations.steps() - before;
    done[i] = 1;
    if (i + workers_.size() < count && pause_wanted_ && pause_wanted_()) throw Paused{};
  };
  while (std::ranges::count(done, 0) > 0) {
    control_.check();
    try {
      parallel_each(count, attempt);
    } catch (const TableFull&) {
      make_room();
    } catch (const Paused&) {
      pause_();
    }
  }
  for (const std::uint64_t taken : steps) effort_.steps += taken;
  if (count > 0) effort_.critical_path += std::ranges::max(steps);
}

void Workshop::rewrite(std::span<Pair> items,
                       const std::function<void(Worker&, std::span<Pair>)>& task) {
  // Large slices make large batches, and small ones at the end let the threads finish together.
  constexpr std::size_t kLargest = 1 << 12;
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

void Workshop::make_room() {
  for (RecordTable* table : {&forest_.nodes(), &memo_.table()}) {
    if (table->nearly_full()) grow(*table);
  }
  grow_cache();
}

void Workshop::grow(RecordTable& table) {
  // Small tables grow faster, since each pause costs the work in hand.
  constexpr std::size_t kSmall = std::size_t{16} << 20;
  const std::size_t capacity = table.capacity();
  const std::size_t wanted = capacity * (capacity * table.bytes_per_record() < kSmall ? 3 : 1);
  // The other table will want its share.
  const auto affordable = [&] { return room() / 2 / table.bytes_per_record(); };
  while (affordable() <= capacity / 16) {
    if (shrink_cache()) continue;
    if (table.size() < capacity) return;
    throw NoRoomToGrow(budget_.refusal());
  }
  const std::scoped_lock lock(growth_);
  table.reserve(capacity +
                std::min({wanted, affordable(), std::max<std::size_t>(1, kMaxRecords - capacity)}));
}

/// A solve takes about ten steps for each node it makes, and reuses them from far back. A small
/// cache costs many times the steps, so it runs well ahead of the nodes until memory counts.
void Workshop::grow_cache() {
  constexpr std::size_t kGenerous = std::size_t{32} << 20;
  const std::size_t capacity = forest_.nodes().capacity();
  const std::size_t wanted =
      std::max(std::min(8 * capacity, kGenerous), capacity * forest_.width() * 2 / 3);
  OperationCache& cache = forest_.cache();
  const auto worth_doubling = [&] {
    return cache_may_grow_ && OperationCache::kWays << (cache.set_bits() + 1) <= wanted &&
           cache.bytes() < room() / 2;
  };
  while (OperationCache::max_records(cache.set_bits()) < capacity || worth_doubling())
    cache.double_size();
}

/// Down to a sixth of the memory. With less, the steps multiply.
bool Workshop::shrink_cache() {
  OperationCache& cache = forest_.cache();
  if (cache.bytes() / 2 < budget_.limit() / 6 ||
      OperationCache::max_records(cache.set_bits() - 1) < 2 * forest_.nodes().capacity())
    return false;
  cache.reset(cache.set_bits() - 1);
  cache_may_grow_ = false;
  return true;
}

bool Workshop::collect(std::span<Pair> roots) {
  ++collections_;
  replace_workers();
  collect_garbage(forest_, memo_, roots, budget_);
  forest_.cache().reset(forest_.cache().set_bits());
  // Share out afresh what the two tables have, in proportion to their use.
  const std::array tables = {&forest_.nodes(), &memo_.table()};
  double held = static_cast<double>(room());
  double used = 0;
  for (const RecordTable* table : tables) {
    held += static_cast<double>(table->capacity() * table->bytes_per_record());
    used += static_cast<double>(table->size() * table->bytes_per_record());
  }
  constexpr double kLeastSlack = 1.15;
  if (held < kLeastSlack * used) return false;
  const double slack = std::min(held / used, 2.0);
  for (const bool shrinking : {true, false}) {
    for (RecordTable* table : tables) {
      const auto capacity = static_cast<std::size_t>(slack * table->size()) + 1;
      if ((capacity < table->capacity()) == shrinking) table->reserve(capacity);
    }
  }
  grow_cache();
  return true;
}

void Workshop::reopen() {
  for (RecordTable* table : {&forest_.nodes(), &memo_.table()}) table->reserve(table->capacity());
  replace_workers();
  grow_cache();
}

void Workshop::close() {
  workers_.clear();
  memo_.table().release();
  forest_.cache().release();
  forest_.nodes().drop_index();
}

}  // namespace posdb::diagram
