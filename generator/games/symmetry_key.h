#pragma once

#include <vector>

#include "generator/rules/game.h"

namespace posdb {

/// Positions with the same key are the same game under some symmetry of the board, the graph or the
/// heaps. Symmetric positions have the same key, but for a few highly regular graphs.
std::vector<int> symmetry_key(const Game& game, const Position& position);

}  // namespace posdb
