#include "solver/diagram/store/worker_pool.h"

#include <algorithm>
#include <boost/scope_exit.hpp>

#include "solver/runtime/parallel.h"

namespace posdb::diagram {

void Worker::report_misses() {
  for (std::size_t level = 0; level < misses_.size(); ++level)
    storage_.count_misses(level, std::exchange(misses_[level], 0));
}

void Worker::make_room() {
  alone([&] {
    report_misses();
    leads() ? storage_.make_room(parallel_each)
            : storage_.make_room(std::bind_front(&Safepoint::each, &storage_.safepoint()));
  });
}

WorkerPool::WorkerPool(Storage& storage) : storage_(storage) {
  for (int thread = 0; thread < thread_count(); ++thread)
    workers_.emplace_back(storage, *this, false);
  workers_.emplace_back(storage, *this, true);
}

void WorkerPool::run_round(std::size_t count, std::size_t least, std::size_t most,
                           const Task& task) {
  idle_ = thread_count();
  run(count, least, most, task);
  for (Worker& worker : workers_) worker.report_misses();
  storage_.make_room(parallel_each);
}

void WorkerPool::run_with_help(std::size_t count, std::size_t least, std::size_t most,
                               const Task& task) {
  storage_.safepoint().unlock();
  const std::size_t threads = std::max<std::ptrdiff_t>(++idle_, 1);
  BOOST_SCOPE_EXIT_ALL(&) {
    --idle_;
    storage_.safepoint().lock();
  };
  run(count, std::max(least, count / threads + 1), most, task);
}

void WorkerPool::run(std::size_t count, std::size_t least, std::size_t most, const Task& task) {
  // Large slices make large batches, and small ones at the end let the threads finish together.
  // The more threads, the likelier that one slice is far slower than the rest.
  const std::size_t threads = thread_count();
  const std::size_t slices_each = 2 + threads / 8;
  std::vector<std::size_t> ends = {0};
  while (ends.back() < count) {
    const std::size_t rest = count - ends.back();
    ends.push_back(ends.back() +
                   std::min({rest, most, std::max(least, rest / (slices_each * threads))}));
  }
  idle_ -= std::ssize(ends) - 1;
  parallel_each(ends.size() - 1, [&](std::size_t i) {
    const std::scoped_lock inside(storage_.safepoint());
    task(workers_[thread_index()], ends[i], ends[i + 1]);
    ++idle_;
  });
}

}  // namespace posdb::diagram
