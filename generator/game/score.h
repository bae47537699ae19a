#pragma once

#include <algorithm>
#include <optional>

#include "generator/game/oracle.h"

// Scores are those of Pons's Connect Four solver. A draw scores 0. A win scores 1 if it comes with
// the last stone that the winner has room for, and one more for each turn sooner.

namespace posdb {

/// Whether a game is one of falling lines, in normal play.
inline bool has_scores(const Game& game) {
  return game.structure().falling_lines() != nullptr && !game.spec().misere;
}

/// In such a game, the score of a result that takes so many moves.
inline int score_of(const Position& position, Result result, int depth) {
  const int left_empty = static_cast<int>(std::ranges::count(position, kEmpty)) - depth;
  return static_cast<int>(result) * (left_empty / 2 + 1);
}

/// Nothing unless the game has scores, and the oracle depths.
inline std::optional<int> score_of(const Oracle& oracle, const Position& position, Side mover) {
  if (!has_scores(oracle.game()) || !oracle.has_depths()) return std::nullopt;
  const int depth = oracle.depth(position, mover).value_or(0);
  return score_of(position, oracle.result(position, mover), depth);
}

}  // namespace posdb
