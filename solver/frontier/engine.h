#pragma once

#include "formats/table/table_reader.h"
#include "solver/frontier/block_solver.h"
#include "solver/job/job.h"

// Both of these are to be called inside `with_threads`.

namespace posdb::frontier {

/// Solves a game of lines. Before it throws Stopped or OutOfMemory, it saves a checkpoint. Throws
/// Malformed if the partial table does not bear out the checkpoint.
void solve(Job& job, const LineRules& rules, const Kernel& kernel);

/// Works out every tier of a frontier table again, compares those that it keeps, and recounts the
/// classes. Throws DamagedFile if anything differs.
void prove(const TableReader& table, MemoryBudget& budget, JobControl& control, Team* team);

}  // namespace posdb::frontier
