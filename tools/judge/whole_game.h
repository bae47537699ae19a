#pragma once

#include <functional>

#include "formats/notation/claim.h"
#include "tools/judge/fault.h"
#include "tools/judge/truth.h"
#include "tools/suite/selection.h"

namespace posdb::judge {

/// One game of a solver against the toughest defence. The solver moves first, at ply 1.
struct PlayedGame {
  enum class Verdict : std::uint8_t { Kept, ThrownAway, Failed, Unchecked };

  /// A move of the solver's, in a position that it had not yet lost.
  struct Decision {
    int ply;
    std::string position;
    std::string move;
    std::string fault;  ///< Why it is bad, or else empty.
  };

  Verdict verdict() const;
  /// Null if it made none.
  const Decision* first_bad_move() const;

  std::string opening;
  Side side = Side::Left;
  Result expected = Result::Draw;
  std::optional<Result> result;  ///< Nothing if the game was broken off.
  std::vector<std::string> moves;
  std::vector<Decision> decisions;
  std::optional<NoAnswer> failure;  ///< Or else, a game was broken off for want of a proof.
};

/// A solver's answer. It may throw NoAnswer.
using Ask = std::function<Claim(const Question&)>;

/// The opening is won or drawn. With `sends_moves`, it has a history, and so has each question.
PlayedGame play_game(const Notation& notation, const Truth& truth, const Question& opening,
                     bool sends_moves, const Ask& ask);

/// Up to so many unfinished positions of playouts that the mover has not lost, of those that a
/// selection allows. From a table, they are early ones if the selection leaves that open. Throws
/// InputError if there is none. To be called inside `with_threads`.
std::vector<Example> draw_openings(const suite::Source& source, suite::Selection selection,
                                   std::uint64_t games, MemoryBudget& budget, JobControl& control);

}  // namespace posdb::judge
