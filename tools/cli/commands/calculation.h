#pragma once

#include <functional>

#include "solver/runtime/parallel.h"
#include "solver/value/calculator.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli {

/// Runs `work` as a supervised job, with a calculator that keeps to the job's memory.
inline void calculate(const Arguments& arguments,
                      const std::function<void(value::Calculator&)>& work) {
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    control.begin("evaluating");
    value::Calculator calculator(budget.room(), control, thread_count());
    work(calculator);
  });
}

}  // namespace posdb::cli
