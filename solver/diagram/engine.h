#pragma once

#include "formats/table/container.h"
#include "formats/table/header.h"
#include "solver/diagram/workshop.h"

namespace posdb::diagram {

/// Solves every position of a game on a decision diagram, appends the chunks to `out`, and fills in
/// the header's start, census and layout. To be called inside `with_threads`.
Effort solve(const Game& game, MemoryBudget& budget, JobControl& control, ContainerWriter& out,
             Header& header);

}  // namespace posdb::diagram
