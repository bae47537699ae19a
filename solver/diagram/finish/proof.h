#pragma once

#include "formats/table/table_reader.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb::diagram {

/// Proves that every result in a diagram table is what its ending, or else its best option, gives,
/// and that the header counts them rightly. As play always ends, that makes every result true.
/// Throws DamagedFile if not. To be called inside `with_threads`.
void prove(const TableReader& table, MemoryBudget& budget, JobControl& control);

}  // namespace posdb::diagram
