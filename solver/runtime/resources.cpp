#include "solver/runtime/resources.h"

#include <fmt/format.h>

#include <new>

#include "solver/runtime/machine.h"
#include "solver/runtime/parallel.h"

namespace posdb {
namespace {

void check_threads(int threads) {
  if (threads < 0 || threads > Resources::kMaxThreads)
    throw InputError(
        fmt::format("the number of threads must be from 1 to {}", Resources::kMaxThreads));
}

int threads_for(int asked) {
  const Machine machine;
  return machine.threads_that_can_start(asked == 0 ? machine.threads() : asked);
}

}  // namespace

std::function<void(std::size_t, const std::function<void(std::size_t)>&)> on_threads(int threads) {
  check_threads(threads);
  return [threads](std::size_t count, const std::function<void(std::size_t)>& body) {
    if (count == 1) return body(0);
    if (count > 1) with_threads(threads_for(threads), [&] { parallel_each(count, body); });
  };
}

Resources filled_in(Resources resources) {
  check_threads(resources.threads);
  resources.threads = threads_for(resources.threads);
  if (resources.memory == 0) resources.memory = Machine().memory(resources.threads);
  // Each thread has its own working memory, and they are not to take all that there is.
  constexpr std::size_t kLeastForAThread = std::size_t{8} << 20;
  resources.threads = static_cast<int>(
      std::clamp<std::size_t>(resources.memory / kLeastForAThread, 1, resources.threads));
  return resources;
}

/// The program itself, its stacks, and allocations too small to be worth charging.
std::size_t overhead(int threads) {
  return (std::size_t{16} << 20) + threads * (std::size_t{512} << 10);
}

void run_job(const Resources& resources,
             const std::function<void(MemoryBudget&, JobControl&)>& job) {
  const Resources given = filled_in(resources);
  const int threads = given.threads;
  MemoryBudget budget(
      resources.memory == 0 ? given.memory : std::min(given.memory, Machine().memory(threads)),
      overhead(threads), resources.spill_folder);
  JobControl unwatched;
  try {
    with_threads(threads, [&] {
      job(budget, resources.control == nullptr ? unwatched : *resources.control);
    });
  } catch (const std::bad_alloc&) {
    budget.refuse();
  }
}

}  // namespace posdb
