#include "solver/runtime/parallel.h"

#include <atomic>
#include <chrono>
#include <latch>
#include <thread>

#include "tests/support/support.h"

namespace posdb {
namespace {

/// Runs `work` in a turn of a loop whose other turn has thrown.
void beside_a_failure(const std::function<void()>& work) {
  std::latch both(2);
  const auto turn = [&](std::size_t i) {
    both.arrive_and_wait();
    if (i == 0) throw Stopped("stopped");
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    work();
  };
  EXPECT_THROW(with_threads(2, [&] { parallel_each(2, turn); }), Stopped);
}

// Or a worker would go on with results that were never made, and a checkpoint would keep them.
TEST(Parallel, ALoopThatReturnsIsWholeThoughTheLoopAroundItHasFailed) {
  std::atomic<std::size_t> each = 0;
  std::atomic<std::size_t> in_ranges = 0;
  std::size_t in_order = 0;
  beside_a_failure([&] {
    parallel_each(100, [&](std::size_t /*i*/) { ++each; });
    parallel_ranges(100, 1, [&](std::size_t begin, std::size_t end) { in_ranges += end - begin; });
    parallel_in_order(100, [&](std::size_t /*i*/) { return [&] { ++in_order; }; });
  });
  EXPECT_EQ(each, 100);
  EXPECT_EQ(in_ranges, 100);
  EXPECT_EQ(in_order, 100);
}

}  // namespace
}  // namespace posdb
