#pragma once

#include "formats/table/table.h"
#include "solver/frontier/block_solver.h"
#include "solver/runtime/job_control.h"

// Both of these are to be called inside `with_threads`.

namespace posdb::frontier {

/// Solves every position of a game of lines, appends the chunks to `out`, and fills in the header's
/// start, census and layout.
void solve(const LineRules& rules, const Kernel& kernel, MemoryBudget& budget, JobControl& control,
           ContainerWriter& out, Header& header);

/// Works out every block of a frontier table again from its stored children, and recounts the
/// classes. Throws DamagedFile if anything differs.
void prove(const Table& table, MemoryBudget& budget, JobControl& control);

}  // namespace posdb::frontier
