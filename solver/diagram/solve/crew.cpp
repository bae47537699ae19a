#include "solver/diagram/solve/crew.h"

#include <algorithm>

#include "solver/diagram/solve/collector.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {
namespace {

constexpr std::size_t kScratchPerThread = std::size_t{2} << 20;

}  // namespace

Crew::Crew(SiteKind kind, Levels levels, const Scoring& scoring, MemoryBudget& budget,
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

void Crew::replace_workers() {
  for (auto& worker : workers_) worker = std::make_unique<Worker>(*this);
}

void Crew::pause_when(std::function<bool()> wanted, std::function<void()> pause) {
  pause_wanted_ = std::move(wanted);
  pause_ = std::move(pause);
}

void Crew::run(std::size_t count, const Task& task) {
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
    } catch (const SetFull&) {
      make_room();
    } catch (const Paused&) {
      pause_();
    }
  }
  for (const std::uint64_t taken : steps) effort_.steps += taken;
  if (count > 0) effort_.critical_path += std::ranges::max(steps);
}

template <class Item>
void Crew::rewrite(std::span<Item> items,
                   const std::function<void(Worker&, std::span<Item>)>& task) {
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
    const auto copy = frame.take<Item>(slice.size());
    std::ranges::copy(slice, copy.begin());
    task(worker, copy);
    std::ranges::copy(copy, slice.begin());
  });
}

template void Crew::rewrite(std::span<Scores>,
                            const std::function<void(Worker&, std::span<Scores>)>&);
template void Crew::rewrite(std::span<Operands>,
                            const std::function<void(Worker&, std::span<Operands>)>&);

void Crew::make_room() {
  for (RecordSet* set : {&forest_.nodes(), &memo_.set()}) {
    if (set->nearly_full()) grow(*set);
  }
  grow_cache();
}

void Crew::grow(RecordSet& set) {
  // Small sets grow faster, since each pause costs the work in hand.
  constexpr std::size_t kSmall = std::size_t{16} << 20;
  const std::size_t capacity = set.capacity();
  const std::size_t wanted = capacity * (capacity * set.bytes_per_record() < kSmall ? 3 : 1);
  // The other set will want its share.
  const auto affordable = [&] { return room() / 2 / set.bytes_per_record(); };
  while (affordable() <= capacity / 16) {
    if (shrink_cache()) continue;
    if (set.size() < capacity) return;
    throw NoRoomToGrow(budget_.refusal());
  }
  const std::scoped_lock lock(growth_);
  set.reserve(capacity +
              std::min({wanted, affordable(), std::max<std::size_t>(1, kMaxRecords - capacity)}));
}

/// A solve takes about ten steps for each node it makes, and reuses them from far back. A small
/// cache costs many times the steps, so it runs well ahead of the nodes until memory counts.
void Crew::grow_cache() {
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
bool Crew::shrink_cache() {
  OperationCache& cache = forest_.cache();
  if (cache.bytes() / 2 < budget_.limit() / 6 ||
      OperationCache::max_records(cache.set_bits() - 1) < 2 * forest_.nodes().capacity())
    return false;
  cache.reset(cache.set_bits() - 1);
  cache_may_grow_ = false;
  return true;
}

bool Crew::collect(std::span<Scores> roots) {
  ++collections_;
  replace_workers();
  collect_garbage(forest_, memo_, roots, budget_);
  forest_.cache().reset(forest_.cache().set_bits());
  // Share out afresh what the two sets have, in proportion to their use.
  const std::array sets = {&forest_.nodes(), &memo_.set()};
  double held = static_cast<double>(room());
  double used = 0;
  for (const RecordSet* set : sets) {
    held += static_cast<double>(set->capacity() * set->bytes_per_record());
    used += static_cast<double>(set->size() * set->bytes_per_record());
  }
  constexpr double kLeastSlack = 1.15;
  if (held < kLeastSlack * used) return false;
  const double slack = std::min(held / used, 2.0);
  for (const bool shrinking : {true, false}) {
    for (RecordSet* set : sets) {
      const auto capacity = static_cast<std::size_t>(slack * set->size()) + 1;
      if ((capacity < set->capacity()) == shrinking) set->reserve(capacity);
    }
  }
  grow_cache();
  return true;
}

void Crew::reopen() {
  for (RecordSet* set : {&forest_.nodes(), &memo_.set()}) set->reserve(set->capacity());
  replace_workers();
  grow_cache();
}

void Crew::close() {
  workers_.clear();
  memo_.set().release();
  forest_.cache().release();
  forest_.nodes().drop_index();
}

}  // namespace posdb::diagram
