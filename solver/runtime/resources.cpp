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

}  // namespace

std::function<void(std::size_t, const std::function<void(std::size_t)>&)> on_threads(int threads) {
  check_threads(threads);
  return [threads](std::size_t count, const std::function<void(std::size_t)>& body) {
    if (count == 1) return body(0);
    if (count > 1)
      with_threads(threads == 0 ? Machine().threads() : threads,
                   [&] { parallel_each(count, body); });
  };
}

void run_job(const Resources& resources,
             const std::function<void(MemoryBudget&, JobControl&)>& job) {
  check_threads(resources.threads);
  const Machine machine;
  const int threads = resources.threads == 0 ? machine.threads() : resources.threads;
  const std::size_t available = machine.memory();
  // The program itself, its stacks, and allocations too small to be worth charging.
  const std::size_t overhead = (std::size_t{16} << 20) + threads * (std::size_t{512} << 10);
  MemoryBudget budget(resources.memory == 0 ? available : std::min(resources.memory, available),
                      overhead);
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
