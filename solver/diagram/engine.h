#pragma once

#include <cstdint>

#include "solver/job/job.h"

namespace posdb::diagram {

/// Solves a job on a decision diagram. Before it throws Stopped or OutOfMemory, it saves a
/// checkpoint. `first_node` is for tests: see RecordSet::Shape::base.
void solve(Job& job, std::uint64_t first_node = 0);

}  // namespace posdb::diagram
