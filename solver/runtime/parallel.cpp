#include "solver/runtime/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace posdb {
namespace {

/// By default, TBB cuts a loop short without a word once a loop around it has thrown.
tbb::task_group_context on_its_own() { return {tbb::task_group_context::isolated}; }

}  // namespace

Arena make_arena(int threads) {
  // The control is the whole process's, so it is only ever used to raise the limit.
  std::shared_ptr<tbb::global_control> more_than_cores;
  if (threads > tbb::info::default_concurrency()) {
    more_than_cores = std::make_shared<tbb::global_control>(
        tbb::global_control::max_allowed_parallelism, threads);
  }
  return [more_than_cores, arena = std::make_shared<tbb::task_arena>(threads)](
             const std::function<void()>& job) { arena->execute(job); };
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }
int thread_index() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

void parallel_ranges(std::size_t size, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  if (size <= grain) return body(0, size);
  tbb::task_group_context context = on_its_own();
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, size, grain),
      [&](const auto& range) { body(range.begin(), range.end()); }, context);
}

void parallel_each(std::size_t size, const std::function<void(std::size_t)>& body) {
  if (size == 1) return body(0);
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&](std::size_t /*lane*/) {
    try {
      for (std::size_t i = next++; i < size; i = next++) body(i);
    } catch (...) {
      next = size;
      throw;
    }
  };
  tbb::task_group_context context = on_its_own();
  tbb::parallel_for(std::size_t{0}, std::min<std::size_t>(size, thread_count()), take_turns,
                    tbb::simple_partitioner{}, context);
}

void parallel_in_order(std::size_t size,
                       const std::function<std::function<void()>(std::size_t)>& work) {
  using Step = std::function<void()>;
  constexpr std::size_t kWaitingPerThread = 8;
  std::size_t next = 0;
  const auto count = [&](tbb::flow_control& flow) {
    if (next == size) flow.stop();
    return next++;
  };
  tbb::task_group_context context = on_its_own();
  tbb::parallel_pipeline(
      kWaitingPerThread * thread_count(),
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, count) &
          tbb::make_filter<std::size_t, Step>(tbb::filter_mode::parallel, work) &
          tbb::make_filter<Step, void>(tbb::filter_mode::serial_in_order,
                                       [](const Step& step) { step(); }),
      context);
}

}  // namespace posdb
