// Takes the place of the library's threads. Loops are cut as for a large machine, and their tasks
// are run one by one and timed.

#include "bench/critical_path/model.h"

#include <algorithm>
#include <ctime>

#include "solver/runtime/parallel.h"
#include "solver/runtime/safepoint.h"

namespace posdb {
namespace {

/// A clock that skips what so many threads would have done side by side.
struct Clock {
  double threads;
  double skipped = 0;
  double stalled = 0;  ///< Time in which one task held up all the others.

  /// Processor time, so that other programs on the machine lengthen no task.
  double now() const { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC - skipped; }
  double own_time() const { return now() - stalled; }
};

Clock unlimited{.threads = 1e18};
Clock limited{.threads = kModelThreads};

/// Times the tasks of one loop.
class Loop {
 public:
  explicit Loop(Clock& clock) : clock_(clock), last_(clock.own_time()) {}
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { clock_.skipped += total_ - std::max(longest_, total_ / clock_.threads); }

  void end_task() {
    const double took = clock_.own_time() - last_;
    last_ += took;
    total_ += took;
    longest_ = std::max(longest_, took);
  }

 private:
  Clock& clock_;
  double last_;
  double total_ = 0;
  double longest_ = 0;
};

void stall_all(const std::function<void()>& work) {
  const ModelTime before = model_time();
  work();
  const ModelTime after = model_time();
  unlimited.stalled += after.critical_path - before.critical_path;
  limited.stalled += after.on_threads - before.on_threads;
}

}  // namespace

ModelTime model_time() { return {Clock{}.now(), unlimited.now(), limited.now()}; }

Arena make_arena(int /*threads*/) {
  return [](const std::function<void()>& job) { job(); };
}
int thread_count() { return kModelThreads; }
int thread_index() { return 0; }

void parallel_each(std::size_t size, const std::function<void(std::size_t)>& body) {
  Loop on_path(unlimited);
  Loop on_threads(limited);
  for (std::size_t i = 0; i < size; ++i) {
    body(i);
    on_path.end_task();
    on_threads.end_task();
  }
}

void parallel_ranges(std::size_t size, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  parallel_each((size + grain - 1) / grain,
                [&](std::size_t i) { body(i * grain, std::min(size, (i + 1) * grain)); });
}

void parallel_in_order(std::size_t size,
                       const std::function<std::function<void()>(std::size_t)>& work) {
  parallel_each(size, [&](std::size_t i) { stall_all(work(i)); });
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): the header declares them.
void Safepoint::lock() {}
void Safepoint::unlock() {}
void Safepoint::alone(const std::function<void()>& work) { stall_all(work); }
void Safepoint::each(std::size_t count, const Body& body) { parallel_each(count, body); }
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace posdb
