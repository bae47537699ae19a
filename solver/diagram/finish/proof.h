#pragma once

#include "formats/table/table_reader.h"
#include "solver/checkpoint/workspace.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb::diagram {

/// Proves that every result in a diagram table is what its ending, or else its best option, gives,
/// and that the header counts them rightly. As play always ends, that makes every result true.
/// Throws DamagedFile if not. It goes on from `earlier`, the workspace's checkpoint, if there is
/// one. To be called inside `with_threads`.
void prove(const TableReader& table, Workspace& workspace, const std::optional<Checkpoint>& earlier,
           MemoryBudget& budget, JobControl& control);

}  // namespace posdb::diagram
