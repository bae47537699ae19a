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

thread_local int team_size = 1;
thread_local int place_in_team = 0;
thread_local bool inside_loop = false;

}  // namespace

void with_threads(int threads, const std::function<void()>& job) {
  const int outer = std::exchange(team_size, threads);
  BOOST_SCOPE_EXIT_ALL(&) { team_size = outer; };
  job();
}

int thread_count() { return team_size; }
int thread_index() { return place_in_team; }

void parallel_each(std::size_t size, const std::function<void(std::size_t)>& body) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    // Relaxed, so that taking a turn orders nothing and hides no race.
    for (std::size_t i = 0; (i = next.fetch_add(1, std::memory_order_relaxed)) < size;) body(i);
  };
  if (inside_loop || size <= 1) return take_turns();
  std::vector<std::future<void>> team(std::min<std::size_t>(team_size, size));
  for (std::size_t place = 0; place < team.size(); ++place) {
    team[place] = std::async(std::launch::async, [&, place, threads = team_size] {
      team_size = threads;
      place_in_team = static_cast<int>(place);
      inside_loop = true;
      take_turns();
    });
  }
  for (auto& member : team) member.get();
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
