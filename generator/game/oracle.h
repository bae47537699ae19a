#pragma once

#include <optional>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// A move to play.
struct Suggestion {
  Move move;
  bool is_guess = false;  ///< Whether time ran out before it was proved to keep the result.
};

/// Anything that knows the classes of a game's positions.
class Oracle {
 public:
  Oracle() = default;
  Oracle(const Oracle&) = delete;
  Oracle& operator=(const Oracle&) = delete;
  virtual ~Oracle() = default;

  virtual const Game& game() const = 0;
  /// Whether it may be asked about a position.
  virtual bool knows(const Position& /*position*/) const { return true; }
  virtual Outcome outcome(const Position& position) const = 0;

  /// Half of that, for a legal position, which may be less work. Throws DamagedFile if the oracle
  /// calls the position illegal.
  virtual Result result(const Position& position, Side mover) const;
  /// A move to play, from an oracle for which judging every move would be too dear.
  virtual std::optional<Suggestion> suggest(const Position& /*position*/, Side /*mover*/) const {
    return std::nullopt;
  }
  virtual bool has_depths() const { return false; }
  /// The moves of both sides to the end, the winner hurrying and the loser delaying; if it is
  /// known, and the position is no draw.
  virtual std::optional<int> depth(const Position& /*position*/, Side /*mover*/) const {
    return std::nullopt;
  }
};

/// A move, and what it gives the player who makes it.
struct Option {
  Move move;
  Result result = Result::Loss;
};

/// What a move gives `mover` if it leads to this class. Throws DamagedFile if that is Illegal.
Result result_of_move_to(Outcome outcome, Side mover);

/// Every move of `mover` in a legal position, in site order.
std::vector<Option> options(const Oracle& oracle, const Position& position, Side mover);

/// The moves that keep the mover's result: all of them in a lost position.
std::vector<Move> best_moves(const Oracle& oracle, const Position& position, Side mover);

/// The moves to the end if `mover` plays this one, which is counted; as Oracle::depth.
std::optional<int> depth_if_played(const Oracle& oracle, const Position& position, Side mover,
                                   const Move& move);

/// A position's class by the plain rules, from the oracle's word on its options alone.
Outcome outcome_from_options(const Oracle& oracle, const Position& position);

/// Likewise its depth, for an oracle that knows depths.
std::optional<int> depth_from_options(const Oracle& oracle, const Position& position, Side mover);

}  // namespace posdb
