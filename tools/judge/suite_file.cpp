#include "tools/judge/suite_file.h"

#include <fmt/format.h>

#include "formats/notation/claim.h"
#include "formats/text/strings.h"
#include "generator/game/score.h"
#include "posdb/error.h"
#include "tools/judge/history.h"

namespace posdb::judge {
namespace {

struct SuiteRow {
  ParsedPosition given;
  Claim claim;
  std::string where;
};

std::vector<Move> listed_moves(const Position& position, Side side, const Claim& claim,
                               const Notation& notation) {
  std::vector<Move> moves;
  for (const std::string& move : claim.own.moves) {
    try {
      moves.push_back(notation.parse_move(position, side, move));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", quote(move), error.what()));
    }
  }
  return moves;
}

/// A score fits two depths in a row, and the winner makes the last move.
int depth_of_score(const Position& position, int score) {
  const int most = static_cast<int>(std::ranges::count(position, kEmpty)) - 2 * std::abs(score) + 2;
  const int depth = (most % 2 != 0) == (score > 0) ? most : most - 1;
  if (depth < 0) throw InputError(fmt::format("the board is too full for a score of {}", score));
  return depth;
}

std::optional<int> listed_depth(const Question& question, const TurnClaim& turn, const Game& game) {
  if (question.result == Result::Draw) return std::nullopt;
  if (game.rules().final_result(question.position, question.mover)) return 0;
  if (turn.depth || turn.score.value_or(0) == 0) return turn.depth;
  return depth_of_score(question.position, *turn.score);
}

void check_agrees(const Question& listed, const Question& stored, const Truth& truth) {
  if (listed.result && listed.result != stored.result) {
    throw InputError(
        fmt::format("it gives {} for {}, and the table {}; is the suite of another game?",
                    name(*listed.result), name(listed.mover), name(stored.result.value())));
  }
  if (!listed.depth || !truth.stores(listed.position, /*with_depth=*/true)) return;
  const std::optional<int> depth = truth.depth(listed.position, listed.mover);
  if (depth && depth != listed.depth) {
    throw InputError(
        fmt::format("it gives a depth of {}, and the table {}; if only the signs of its scores "
                    "hold, use `weak`",
                    *listed.depth, *depth));
  }
}

Question from_row(const SuiteRow& row, const Notation& notation, const Truth& truth, ToMove usual) {
  const Game& game = notation.game();
  const Claim& claim = row.claim;
  const Position& position = row.given.position;
  if (!game.rules().legal(position))
    throw InputError("the position is illegal: " + notation.why_illegal(position));
  const Side side = mover(claim, usual, game, row.given);
  // A table has no need of the moves, but a word that is no move may be a slip in the position.
  Question listed{position, side, claim.outcome, claim.own.result,
                  listed_moves(position, side, claim, notation)};
  if (listed.is_illegal()) listed.outcome.reset();
  if (listed.outcome && !listed.result) listed.result = result_for(*listed.outcome, side);
  if (listed.result) listed.depth = listed_depth(listed, claim.own, game);
  if (listed.result && !truth.stores(position)) return listed;
  Question question = truth.question(position, side);
  check_agrees(listed, question, truth);
  question.depth = listed.depth;
  return question;
}

}  // namespace

std::vector<Question> read_suite(LineReader& in, const Notation& notation, const Truth& truth,
                                 const SuiteOptions& options) {
  const auto at = [](const std::string& where, const auto& work) {
    try {
      work();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", where, error.what()));
    }
  };
  ClaimList list(notation, in, ClaimList::Kind::Suite);
  std::vector<SuiteRow> rows;
  while (list.next()) {
    at(list.where(), [&] {
      if (const auto row = list.read()) rows.push_back({*row, list.claim(*row), list.where()});
    });
  }
  const bool only_signs = options.weak || std::ranges::none_of(rows, [](const SuiteRow& row) {
                            return row.claim.has_more_than_a_sign();
                          });
  std::vector<Question> questions;
  for (SuiteRow& row : rows) {
    if (only_signs && row.claim.score_is_bare) row.claim.own.score.reset();
    at(row.where, [&] {
      Question& question = questions.emplace_back(from_row(row, notation, truth, options.usual));
      if (options.with_history)
        question.history = history_of(notation, question.position, question.mover, row.given.turns);
    });
  }
  return questions;
}

}  // namespace posdb::judge
