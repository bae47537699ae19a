#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <vector>

#include "solver/diagram/store/storage.h"
#include "solver/runtime/scratch.h"

namespace posdb::diagram {

class WorkerPool;

/// One thread's access to the storage. Any call that takes a worker may wait for the storage to
/// grow, so no pointer into it outlives one; and may throw Stopped or OutOfMemory.
class alignas(128) Worker {
 public:
  Worker(Storage& storage, WorkerPool& pool, bool leads)
      : storage_(storage),
        pool_(pool),
        leads_(leads),
        scratch_(storage.budget()),
        misses_(storage.forest().levels().size()),
        batches_(misses_.size()) {}

  bool leads() const { return leads_; }
  Storage& storage() const { return storage_; }
  Forest& forest() const { return storage_.forest(); }
  Scratch& scratch() { return scratch_; }

  /// Has `task(worker, begin, end)` done on slices that cover [0, count), of `least` to `most`
  /// items: by the pool if this worker leads, or if threads have fallen idle as a round ends; and
  /// otherwise by this worker.
  template <class Task>
  void share(std::size_t count, std::size_t least, std::size_t most, Task task);

  void poll() {
    storage_.control().check();
    storage_.safepoint().poll();
  }
  /// Runs `work` with the storage to itself.
  void alone(const std::function<void()>& work) {
    leads() ? work() : storage_.safepoint().alone(work);
  }

  /// RecordSet::intern on one of the storage's sets, which grows if it must.
  template <std::size_t N>
  std::uint64_t intern(std::size_t set, std::span<const NodeId, N> key, RecordSet::Lookup lookup,
                       std::span<const NodeId> record) {
    if (set >= cursors_.size()) [[unlikely]]
      cursors_.resize(storage_.sets().size());
    while (true) {
      if (const std::uint64_t number =
              storage_.sets()[set]->intern(key, lookup, record, cursors_[set]))
        return number;
      make_room();
    }
  }

  /// Whether to cache a batch's answers. In a crowded cache each pushes out another, so to skip
  /// every other batch costs no more misses, and saves the writing.
  bool should_cache(std::size_t level) {
    return !storage_.is_crowded(level) || ++batches_[level] % 2 == 0;
  }
  /// Makes room if a level's cache has been turned over since the storage last heard.
  void count_misses(std::size_t level, std::size_t misses) {
    misses_[level] += misses;
    if (misses_[level] > 2 * storage_.cache(level).sets()) make_room();
  }
  /// Tells the storage, which the caller has to itself.
  void report_misses();

 private:
  void make_room();

  Storage& storage_;
  WorkerPool& pool_;
  bool leads_;
  Scratch scratch_;
  std::vector<RecordSet::Cursor> cursors_;
  std::vector<std::uint64_t> misses_;
  std::vector<std::uint64_t> batches_;
};

/// A job's workers. The leader does what must be done in order, while the others rest, and gives
/// them rounds of independent tasks. Between rounds the storage grows ahead of need, on all
/// threads.
class WorkerPool {
 public:
  using Task = std::function<void(Worker&, std::size_t begin, std::size_t end)>;

  /// To be made and used inside one `with_threads`.
  explicit WorkerPool(Storage& storage);

  Worker& leader() { return workers_.back(); }
  void run_round(std::size_t count, std::size_t least, std::size_t most, const Task& task);
  /// For a worker in a round: does part of its task with the threads that are idle.
  void run_with_help(std::size_t count, std::size_t least, std::size_t most, const Task& task);
  bool has_idle_thread() const { return idle_.load(std::memory_order_relaxed) > 0; }

 private:
  void run(std::size_t count, std::size_t least, std::size_t most, const Task& task);

  Storage& storage_;
  std::deque<Worker> workers_;
  alignas(64) std::atomic<std::ptrdiff_t> idle_ = 0;  ///< The threads, less the unfinished tasks.
};

template <class Task>
void Worker::share(std::size_t count, std::size_t least, std::size_t most, Task task) {
  if (leads()) return pool_.run_round(count, least, most, task);
  if (count >= 2 * least && pool_.has_idle_thread())
    return pool_.run_with_help(count, least, most, task);
  for (std::size_t begin = 0; begin < count; begin += most)
    task(*this, begin, std::min(count, begin + most));
}

}  // namespace posdb::diagram
