#pragma once

#include <span>

#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/forest.h"

namespace posdb::diagram {

/// Drops the nodes that neither `roots` nor a finished subgame can reach, and renumbers the rest,
/// in `roots` too. No thread may be at work; the cache and all cursors are stale afterwards.
void collect_garbage(Forest& forest, SubgameMemo& memo, std::span<Scores> roots,
                     MemoryBudget& budget);

}  // namespace posdb::diagram
