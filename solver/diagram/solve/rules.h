#pragma once

#include "solver/diagram/store/crew.h"

namespace posdb::diagram {

/// What the endings offer Left and Right, as options of the whole game. Sites that have no level
/// stay as they are in `root`.
Scores options_from_endings(const Game& game, const Position& root, Worker& worker);

}  // namespace posdb::diagram
