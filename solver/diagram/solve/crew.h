#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/diagram/solve/retrograde.h"

namespace posdb::diagram {

/// What a solve cost, in steps of `max`.
struct Effort {
  std::uint64_t steps = 0;
  /// The steps of each round's longest task, added up: the time that unlimited cores would need.
  std::uint64_t critical_path = 0;
};

/// A set is full, and the memory allows no larger one. Collecting garbage may help.
struct NoRoomToGrow : OutOfMemory {
  using OutOfMemory::OutOfMemory;
};

/// The sets that a job's threads share, and each thread's tools. It runs rounds of independent
/// tasks. When a set fills, all threads stop, the set grows, and the unfinished tasks start
/// again; the memo and the cache make that cheap, and nothing needs a lock.
class Crew {
 public:
  /// On cache lines of its own, since its thread writes to it all the time.
  struct alignas(128) Worker {
    explicit Worker(Crew& shop)
        : operations(shop.forest_, shop.budget_, shop.control_),
          retrograde(shop.levels_, shop.memo_, operations) {}

    Operations operations;
    Retrograde retrograde;
  };
  using Task = std::function<void(Worker&, std::size_t)>;

  /// To be made and used inside one `with_threads`.
  Crew(SiteKind kind, Levels levels, const Scoring& scoring, MemoryBudget& budget,
       JobControl& control);

  /// Runs tasks 0 to count - 1. A task may be cut short and run again, so it must store its results
  /// only at its end.
  void run(std::size_t count, const Task& task);

  /// Rewrites `items` in one round. Each task gets a copy of a slice, since it may be cut short.
  template <class Item>
  void rewrite(std::span<Item> items, const std::function<void(Worker&, std::span<Item>)>& task);

  /// Whenever `wanted`, a round lets its running tasks end, calls `pause`, and goes on.
  void pause_when(std::function<bool()> wanted, std::function<void()> pause);

  /// Leaves this much more of the budget to others.
  void keep_spare(std::size_t bytes) { spare_ += bytes; }

  /// Collects garbage, and returns whether that made room enough to go on.
  bool collect(std::span<Scores> roots);
  int collections() const { return collections_; }

  /// Gives up the threads' blocks of record numbers.
  void replace_workers();
  /// Indexes records that were filled in from outside.
  void reopen();
  /// Frees all but the nodes, which can still be read.
  void close();

  /// While this is held, no set grows, and so no record moves.
  std::mutex& growth() { return growth_; }

  const Levels& levels() const { return levels_; }
  Forest& forest() { return forest_; }
  SubgameMemo& memo() { return memo_; }
  MemoryBudget& budget() const { return budget_; }
  JobControl& control() const { return control_; }
  const Effort& effort() const { return effort_; }

 private:
  std::size_t room() const { return budget_.room() - std::min(budget_.room(), spare_); }
  void make_room();
  void grow(RecordSet& set);
  void grow_cache();
  bool shrink_cache();

  Levels levels_;
  MemoryBudget& budget_;
  JobControl& control_;
  Forest forest_;
  SubgameMemo memo_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::function<bool()> pause_wanted_;
  std::function<void()> pause_;
  std::mutex growth_;
  std::size_t spare_;
  bool cache_may_grow_ = true;
  int collections_ = 0;
  Effort effort_;
};

}  // namespace posdb::diagram
