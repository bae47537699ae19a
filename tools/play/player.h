#pragma once

#include "generator/game/oracle.h"

namespace posdb::play {

/// How long an engine searches for a move, unless it is told.
inline constexpr double kUsualSeconds = 10;

/// A move that keeps the mover's result; nothing if there is no move. It hurries to a win, and
/// otherwise leaves the other side as many ways to go wrong as it can. The position must be legal.
std::optional<Move> choose_move(const Oracle& oracle, const Position& position, Side mover);

/// Such moves, by each side in turn, to the end of the game.
std::vector<Move> best_line(const Oracle& oracle, Position position, Side mover);

/// The first move under the swap rule. Every one loses, since the other side takes over a
/// winning one; so this is the losing one that is hardest to refute.
Move choose_opening(const Oracle& oracle, Side mover);

/// Whether the second player should take over the one stone. Like `choose_opening`, it goes by
/// players' lore if the oracle runs out of time.
bool should_swap(const Oracle& oracle, const Position& position, Side mover);

}  // namespace posdb::play
