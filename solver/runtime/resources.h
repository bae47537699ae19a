#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb {

/// What a job may use. Zero means as much as the machine allows this process.
struct Resources {
  static constexpr int kMaxThreads = 1024;

  int threads = 0;
  std::size_t memory = 0;  ///< Bytes of resident memory, for the whole process.
  JobControl* control = nullptr;
  std::string spill_folder;  ///< For what does not fit; as for `temporary_file`.
};

/// A loop over `threads` threads; with 0, over all that the machine allows this process.
std::function<void(std::size_t, const std::function<void(std::size_t)>&)> on_threads(int threads);

/// `resources` with this machine's in place of any zero, and with no more threads than can start,
/// or than the memory can serve. Throws InputError.
Resources filled_in(Resources resources);

/// The memory that a process takes beside what it charges to its budget.
std::size_t overhead(int threads);

/// Runs `job` on the threads, and with the budget, that `resources` give it.
void run_job(const Resources& resources,
             const std::function<void(MemoryBudget&, JobControl&)>& job);

}  // namespace posdb
