#pragma once

#include "posdb/run_options.h"
#include "solver/runtime/resources.h"

namespace posdb {

/// Runs a job on another thread, while this one reports its progress and relays a request to stop.
/// If the system allows no other thread, this one does both.
void watch(const RunOptions& options, const std::function<void(const Resources&)>& job);

}  // namespace posdb
