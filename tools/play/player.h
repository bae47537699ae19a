#pragma once

#include <string_view>

#include "generator/game/oracle.h"

namespace posdb::play {

/// How long an engine searches for a move, unless it is told.
inline constexpr double kUsualSeconds = 10;

struct Choice {
  Move move;
  /// Whether it keeps a win, but is not proved to bring that nearer. That happens only where play
  /// can repeat and there are no depths.
  bool may_stall = false;
  bool is_guess = false;  ///< As in Suggestion.
};

// What to tell the user of such moves.
inline constexpr std::string_view kGuess =
    "that is a guess, since the search proved no move in time";
inline constexpr std::string_view kMayStall =
    "posdb has a won game, but could not prove that its play makes progress; a table with depths "
    "always does";

/// A move that keeps the mover's result; nothing if there is no move. It hurries to a win, and
/// otherwise leaves the other side as many ways to go wrong as it can. The position must be legal.
std::optional<Choice> choose(const Oracle& oracle, const Position& position, Side mover);

inline std::optional<Move> choose_move(const Oracle& oracle, const Position& position, Side mover) {
  const std::optional<Choice> choice = choose(oracle, position, mover);
  return choice ? std::optional(choice->move) : std::nullopt;
}

struct Line {
  std::vector<Move> moves;
  bool may_stall = false;  ///< Whether one of them may.
};

/// Such moves, by each side in turn, to the end of the game, or until a position recurs with the
/// same mover.
Line best_line(const Oracle& oracle, Position position, Side mover);

/// The first move under the swap rule. Every one loses, since the other side takes over a
/// winning one; so this is the losing one that is hardest to refute.
Choice choose_opening(const Oracle& oracle, Side mover);

struct SwapChoice {
  bool swaps = false;
  bool is_guess = false;
};

/// Whether the second player should take over the one stone. Like `choose_opening`, it guesses by
/// players' lore if the oracle runs out of time.
SwapChoice choose_swap(const Oracle& oracle, const Position& position, Side mover);

}  // namespace posdb::play
