#pragma once

#include "generator/game/oracle.h"

// Where play can repeat, moves that keep a win may go round in a circle for ever. These searches
// deepen a move at a time, so each move that they give is strictly nearer its goal than the last.
// They give nothing if that takes more than about a second's steps. The mover must have a won game.

namespace posdb::play {

/// The first of the fewest winning moves that force the end of the game, or a move of either side
/// that can never be taken back. Play has only so many of those.
std::optional<Move> nearest_progress(const Oracle& oracle, const Position& position, Side mover);

/// The first of the fewest moves that force the end, by the rules alone.
std::optional<Move> shortest_win(const Rules& rules, const Position& position, Side mover);

}  // namespace posdb::play
