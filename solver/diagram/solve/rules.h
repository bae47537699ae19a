#pragma once

#include "solver/diagram/solve/crew.h"

namespace posdb::diagram {

/// The root subgame: the scores that the endings give, before any move is considered. Sites
/// that have no level stay as they are in `root`.
Scores scores_from_endings(const Game& game, const Position& root, const Scoring& scoring,
                           Crew& crew);

}  // namespace posdb::diagram
