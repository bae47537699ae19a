#pragma once

#include <memory>

#include "formats/table/table_reader.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

/// Those of a dense table's positions that alternate play reaches from the game's start, with Left
/// first, each with its mover. Where pieces move, nothing tells that but to walk through them all.
/// Throws OutOfMemory if they do not fit. To be called inside `with_threads`.
std::unique_ptr<PositionSpace> reachable_space(const TableReader& table, MemoryBudget& budget,
                                               const JobControl& control);

}  // namespace posdb::suite
