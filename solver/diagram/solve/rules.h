#pragma once

#include "solver/diagram/solve/crew.h"

namespace posdb::diagram {

/// The root job: the scores that the endings give, before any move is considered. Sites
/// that have no level stay as they are in `root`.
Pair scores_from_endings(const Game& game, const Position& root, const Scoring& scoring,
                         Workshop& workshop);

}  // namespace posdb::diagram
