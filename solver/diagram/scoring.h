#pragma once

#include "generator/outcome.h"
#include "solver/diagram/node_id.h"

namespace posdb::diagram {

/// What the scores mean. An illegal position scores more than any win with Left to move, and less
/// than any loss with Right to move, so neither side ever gains by moving to one.
struct Scoring {
  static constexpr Score kWin = 1;
  static constexpr Score kIllegal = 2;

  /// The class of a position, from its two constant tables.
  static constexpr Outcome outcome(Pair scores) {
    if (score(scores.first) == kIllegal) return Outcome::Illegal;
    return outcome_of(static_cast<Result>(score(scores.first)),
                      -static_cast<Result>(score(scores.second)));
  }

  /// The reverse of `outcome`.
  static constexpr Pair scores(Outcome outcome) {
    if (outcome == Outcome::Illegal) return {constant(kIllegal), constant(-kIllegal)};
    return {constant(static_cast<Score>(result_for(outcome, Side::Left))),
            constant(static_cast<Score>(-result_for(outcome, Side::Right)))};
  }
};

}  // namespace posdb::diagram
