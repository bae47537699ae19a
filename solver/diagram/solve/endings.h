#pragma once

#include "solver/diagram/store/worker_pool.h"

namespace posdb::diagram {

/// What the endings offer Left and Right, as options of the whole game. Sites that have no level
/// stay as they are in `root`.
Scores options_from_endings(const Game& game, const Position& root, Worker& worker);

// Where a game stops at its end, the engine takes the finished positions for illegal ones, and has
// the moves into them among the options. These give such positions their scores, and take them
// away.
Scores restore_endings(const Game& game, const Position& root, Worker& worker, Scores solved);
Scores hide_endings(const Game& game, const Position& root, Worker& worker, Scores table);

}  // namespace posdb::diagram
