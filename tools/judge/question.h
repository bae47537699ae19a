#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/game/game.h"
#include "tools/suite/grade.h"

namespace posdb::judge {

/// A position to ask about, with what is known of it.
struct Question {
  Position position;
  Side mover = Side::Left;
  std::optional<Outcome> outcome;
  std::optional<Result> result;  ///< Nothing if it is illegal, or could not be proved.
  std::vector<Move> best;        ///< Moves that keep the result; from a table, all of them.
  std::optional<double> share_of_bad_moves;  ///< If it is from a table.
  std::optional<suite::Difficulty> difficulty;
  std::optional<int> depth;  ///< If a suite gave it, or a score.
  std::string history;       ///< The moves that lead to it, for solvers that are sent those.

  bool is_illegal() const { return outcome == Outcome::Illegal; }
};

}  // namespace posdb::judge
