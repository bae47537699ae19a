#pragma once

#include "solver/diagram/workshop.h"
#include "solver/job.h"

namespace posdb::diagram {

/// Solves a job on a decision diagram.
Effort solve(Job& job);

}  // namespace posdb::diagram
