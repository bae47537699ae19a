#include "tools/judge/question.h"

#include <fmt/format.h>

#include "formats/notation/claim.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb::judge {
namespace {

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

Question from_row(const ParsedPosition& row, const Claim& claim, const Notation& notation,
                  const Oracle* table, ToMove usual) {
  const Game& game = notation.game();
  const Position& position = row.position;
  if (!game.rules().legal(position))
    throw InputError("the position is illegal: " + notation.why_illegal(position));
  const Side side = mover(claim, usual, game, row);
  std::optional<Result> result = claim.own.result;
  if (claim.outcome && claim.outcome != Outcome::Illegal && !result)
    result = result_for(*claim.outcome, side);
  // A table has no need of these, but a word that is no move may be a slip in the position.
  std::vector<Move> best = listed_moves(position, side, claim, notation);
  if (table != nullptr) {
    Question question = question_from(*table, position, side);
    if (result && result != question.result)
      throw InputError(
          fmt::format("it gives {} for {}, and the table {}; is the suite of another game?",
                      name(*result), name(side), name(question.result.value())));
    return question;
  }
  if (!result) throw InputError("it has no result, so give a table in place of the game");
  return {position, side, claim.outcome, result, std::move(best)};
}

}  // namespace

Question question_from(const Oracle& table, Position position, Side mover) {
  const Outcome outcome = table.outcome(position);
  Question question{std::move(position), mover, outcome};
  if (outcome == Outcome::Illegal) return question;
  question.result = result_for(outcome, mover);
  const std::vector<Option> all = options(table, question.position, mover);
  for (const auto& [move, result] : all) {
    if (result == question.result) question.best.push_back(move);
  }
  question.share_of_bad_moves = static_cast<double>(all.size() - question.best.size()) /
                                static_cast<double>(std::max<std::size_t>(all.size(), 1));
  return question;
}

std::vector<Question> read_suite(LineReader& in, const Notation& notation, const Oracle* table,
                                 ToMove usual) {
  ClaimList list(notation, in, ClaimList::Kind::Suite);
  std::vector<Question> questions;
  while (list.next()) {
    try {
      if (const auto row = list.read())
        questions.push_back(from_row(*row, list.claim(*row), notation, table, usual));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", list.where(), error.what()));
    }
  }
  return questions;
}

}  // namespace posdb::judge
