#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "solver/diagram/retrograde.h"

namespace posdb::diagram {

/// What a solve cost, in steps of `max`.
struct Effort {
  std::uint64_t steps = 0;
  /// The steps of each round's longest task, added up: the time that unlimited cores would need.
  std::uint64_t critical_path = 0;
};

/// The tables that a job's threads share, and each thread's tools. It runs rounds of independent
/// tasks. When a table fills, all threads stop, the table grows, and the unfinished tasks start
/// again; the memo and the cache make that cheap, and nothing needs a lock.
class Workshop {
 public:
  /// On cache lines of its own, since its thread writes to it all the time.
  struct alignas(128) Worker {
    explicit Worker(Workshop& shop)
        : operations(shop.forest_, shop.budget_, shop.control_),
          retrograde(shop.levels_, shop.memo_, operations) {}

    Operations operations;
    Retrograde retrograde;
  };
  using Task = std::function<void(Worker&, std::size_t)>;

  /// To be made and used inside one `with_threads`.
  Workshop(Levels levels, Score top, MemoryBudget& budget, JobControl& control);

  /// Runs tasks 0 to count - 1. A task may be cut short and run again, so it must store its results
  /// only at its end.
  void run(std::size_t count, const Task& task);

  /// Rewrites `items` in one round. Each task gets a copy of a slice, since it may be cut short.
  void rewrite(std::span<Pair> items, const std::function<void(Worker&, std::span<Pair>)>& task);

  /// Replaces the first of each pair by the pair's maximum, in one round.
  void maximise(std::span<Pair> operands);

  /// Frees all but the nodes, which can still be read.
  void close();

  const Levels& levels() const { return levels_; }
  const Forest& forest() const { return forest_; }
  MemoryBudget& budget() const { return budget_; }
  JobControl& control() const { return control_; }
  const Effort& effort() const { return effort_; }

 private:
  void make_room();
  void grow_cache();
  void grow(RecordTable& table);

  Levels levels_;
  MemoryBudget& budget_;
  JobControl& control_;
  Forest forest_;
  JobMemo memo_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Effort effort_;
};

}  // namespace posdb::diagram
