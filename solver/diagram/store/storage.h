#pragma once

#include <deque>
#include <mutex>
#include <vector>

#include "solver/diagram/store/forest.h"
#include "solver/diagram/store/operation_cache.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/safepoint.h"

namespace posdb::diagram {

/// All that a job's threads share: the forest, a cache for each level, and further sets of records.
/// It decides how much memory each of them gets.
class Storage {
 public:
  /// To be made and used inside one `with_threads`.
  Storage(const Game& game, SiteOrder order, bool counts_moves, MemoryBudget& budget,
          JobControl& control, std::uint64_t base = 0);

  Forest& forest() { return forest_; }
  OperationCache& cache(std::size_t level) { return caches_[level]; }
  /// Whether a level's cache has been turned over several times.
  bool is_crowded(std::size_t level) const {
    return misses_[level] > static_cast<double>(16 * caches_[level].sets());
  }
  /// The forest's come first, by level.
  const std::vector<RecordSet*>& sets() const { return sets_; }
  MemoryBudget& budget() const { return budget_; }
  JobControl& control() const { return control_; }
  Safepoint& safepoint() { return safepoint_; }
  /// While this is held, no record moves or is freed.
  std::mutex& growth() { return growth_; }

  /// Says how far the solve is. Thread-safe.
  void report(double share_done) { control_.report(share_done_ = share_done); }

  // These need the storage to themselves.

  /// Returns its place in `sets`.
  std::size_t add_set(RecordSet::Shape shape);
  /// Says that operations on a level have missed its cache so many times more.
  void count_misses(std::size_t level, std::uint64_t misses) {
    misses_[level] += static_cast<double>(misses);
  }
  /// Grows the sets that are nearly full, and resizes the caches. Throws OutOfMemory.
  void make_room(const ForEach& for_each);
  void allow_long_ids();
  /// Indexes a set whose rows were filled in from outside.
  void reopen(std::size_t set, const ForEach& for_each) {
    reserve(set, sets_[set]->capacity(), for_each);
  }
  /// Frees the nodes and the cache of a level that is done with.
  void retire(std::size_t level);
  /// No operation may follow.
  void drop_caches() { caches_.clear(); }
  /// Frees all but the nodes, which can still be read.
  void close();

  /// The bytes in use.
  std::size_t record_bytes() const;
  std::size_t cache_bytes() const;
  double misses() const;
  /// The bytes that the caches may take at the end.
  static double cache_allowance(double record_bytes, double misses);
  /// The share of the memory that they keep, however short of it the records are.
  static constexpr double kLeastCacheShare = 0.125;

 private:
  std::size_t room() const { return budget_.room() - std::min(budget_.room(), spare_); }
  void reserve(std::size_t set, std::size_t capacity, const ForEach& for_each);
  void grow(std::size_t set, const ForEach& for_each);
  std::vector<double> cache_needs() const;
  void resize_caches(const ForEach& for_each);
  bool shrink_caches(const ForEach& for_each);

  MemoryBudget& budget_;
  JobControl& control_;
  Forest forest_;
  std::vector<OperationCache> caches_;
  std::vector<double> misses_;
  double misses_when_sized_ = 0;
  std::deque<RecordSet> further_;
  std::vector<RecordSet*> sets_;
  Safepoint safepoint_;
  std::mutex growth_;
  std::size_t spare_;  ///< For the threads' own arrays.
  bool caches_may_grow_ = true;
  alignas(64) std::atomic<double> share_done_ = 1;
};

}  // namespace posdb::diagram
