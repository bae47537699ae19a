#pragma once

#include <span>

#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/forest.h"

namespace posdb::diagram {

/// Drops the nodes that neither `roots` nor a finished job can reach, and renumbers the rest, in
/// `roots` too. No thread may be at work; the cache and all cursors are stale afterwards.
void collect_garbage(Forest& forest, JobMemo& memo, std::span<Pair> roots, MemoryBudget& budget);

}  // namespace posdb::diagram
