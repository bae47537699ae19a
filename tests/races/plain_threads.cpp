// solver/runtime/parallel.h again, on std::thread.

#include <algorithm>
#include <atomic>
#include <boost/scope_exit.hpp>
#include <future>
#include <mutex>
#include <utility>
#include <vector>

#include "solver/runtime/parallel.h"

namespace posdb {
namespace {

/// A loop's caller takes turns itself, beside a new thread for each place that is free. So a loop
/// inside another has the threads that are done with the outer one.
using Places = std::vector<std::atomic<bool>>;

thread_local Places* taken = nullptr;
thread_local int own_place = 0;

}  // namespace

Arena make_arena(int threads) {
  return [threads](const std::function<void()>& job) {
    Places places(threads);
    places[0] = true;
    Places* const outer = std::exchange(taken, &places);
    const int outer_place = std::exchange(own_place, 0);
    BOOST_SCOPE_EXIT_ALL(&) {
      taken = outer;
      own_place = outer_place;
    };
    job();
  };
}

int thread_count() { return taken == nullptr ? 1 : static_cast<int>(taken->size()); }
int thread_index() { return own_place; }

void parallel_each(std::size_t size, const std::function<void(std::size_t)>& body) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    // Relaxed, so that taking a turn orders nothing and hides no race.
    for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < size;) body(i);
  };
  std::vector<std::future<void>> helpers;
  for (int place = 1; place < thread_count() && helpers.size() + 1 < size; ++place) {
    if ((*taken)[place].exchange(true, std::memory_order_acquire)) continue;
    helpers.push_back(std::async(std::launch::async, [&, place, places = taken] {
      taken = places;
      own_place = place;
      BOOST_SCOPE_EXIT_ALL(&) { (*places)[place].store(false, std::memory_order_release); };
      take_turns();
    }));
  }
  take_turns();
  for (auto& helper : helpers) helper.get();
}

void parallel_ranges(std::size_t size, std::size_t grain,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  parallel_each(size / grain + 1,
                [&](std::size_t i) { body(i * grain, std::min(size, (i + 1) * grain)); });
}

void parallel_in_order(std::size_t size,
                       const std::function<std::function<void()>(std::size_t)>& work) {
  std::vector<std::function<void()>> steps(size);
  std::mutex in_turn;
  std::size_t next = 0;
  parallel_each(size, [&](std::size_t i) {
    std::function<void()> step = work(i);
    const std::scoped_lock lock(in_turn);
    for (steps[i] = std::move(step); next < size && steps[next]; ++next) steps[next]();
  });
}

}  // namespace posdb
