#pragma once

#include <algorithm>
#include <cstdlib>

#include "formats/table/layout.h"
#include "solver/diagram/store/levels.h"
#include "solver/diagram/store/node_id.h"

namespace posdb::diagram {

/// What the scores mean. A win scores `win`; or if moves are counted, `win` less the moves to the
/// end, so that the winner hurries and the loser delays. An illegal position scores more than any
/// win with Left to move, and less than any loss with Right to move, so no side gains by moving to
/// one.
struct Scoring {
  Scoring(const Game& game, const Levels& levels, bool count_moves) : counts_moves(count_moves) {
    for (const Level& level : levels)
      win += counts_moves ? static_cast<Score>(level.most_moves()) : 0;
    // The engine plays on past the end. A winner's spare turn must not make the win look distant.
    past_end = win + static_cast<Score>(counts_moves);
    already_won = game.spec().misere ? win : past_end;
    illegal = past_end + 1;
    highest = game.formulas().excludes_positions ? illegal : past_end;
    top = as_option(highest);
  }

  /// What a player gets whose best option has this score: the same, one move further off.
  Score by_option(Score option) const {
    return counts_moves ? option - std::clamp(option, -1, 1) : option;
  }
  /// The reverse, with which an ending can stand among the options.
  Score as_option(Score own) const { return counts_moves ? own + std::clamp(own, -1, 1) : own; }

  /// From a position's two constant diagrams.
  Entry entry(Scores scores) const {
    const std::array<Score, 2> own = {score(scores.first), -score(scores.second)};
    if (own[0] == illegal) return {Outcome::Illegal};
    const auto result = [](Score value) { return static_cast<Result>(std::clamp(value, -1, 1)); };
    const auto length = [&](Score value) {
      return counts_moves && value != 0 ? past_end - std::abs(value) : 0;
    };
    return {outcome_of(result(own[0]), result(own[1])), {length(own[0]), length(own[1])}};
  }

  /// The reverse of `entry`. Throws Malformed if it could not have given this one.
  Scores scores(const Entry& entry) const {
    require((entry.outcome != Outcome::Illegal || highest == illegal) &&
            std::ranges::max(entry.lengths) < past_end);
    if (entry.outcome == Outcome::Illegal) return {constant(illegal), constant(-illegal)};
    const auto own = [&](Side side) {
      return static_cast<Score>(result_for(entry.outcome, side)) *
             (past_end - entry.lengths[index(side)]);
    };
    return {constant(own(Side::Left)), constant(-own(Side::Right))};
  }

  bool counts_moves;
  Score win = 1;
  Score past_end;
  Score already_won;
  Score illegal;
  Score highest;  ///< That the game needs.
  Score top;      ///< Of any option. The lower it is, the sooner a comparison can stop.
};

}  // namespace posdb::diagram
