#pragma once

#include "solver/diagram/workshop.h"

namespace posdb::diagram {

/// The highest score that a game needs. The lower it is, the sooner `max` can stop.
Score top_score(const Game& game);

/// The root job: the scores that the endings give, before any move is considered.
Pair scores_from_endings(const Game& game, Workshop& workshop);

}  // namespace posdb::diagram
