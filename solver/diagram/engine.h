#pragma once

#include "solver/diagram/solve/crew.h"
#include "solver/job/job.h"

namespace posdb::diagram {

/// Solves a job on a decision diagram.
Effort solve(Job& job);

}  // namespace posdb::diagram
