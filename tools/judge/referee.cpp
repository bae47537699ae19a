#include "tools/judge/referee.h"

#include <fmt/format.h>

#include <set>

#include "formats/text/strings.h"

namespace posdb::judge {
namespace {

void note(Assessment& assessment, Fault fault, std::string detail) {
  if (std::ranges::count(assessment.faults, fault, &NoAnswer::fault) == 0)
    assessment.faults.push_back({fault, std::move(detail)});
}

void note_wrong(Assessment& assessment, std::string_view said, std::string_view what,
                std::string_view truth) {
  note(assessment, Fault::WrongResult, fmt::format("it said {}, and {} is {}", said, what, truth));
}

}  // namespace

Verdict Assessment::verdict() const {
  if (faults.empty()) return unchecked_move ? Verdict::UncheckedMove : Verdict::Right;
  switch (faults[0].fault) {
    case Fault::WrongResult:
    case Fault::BadMove:
      return Verdict::Wrong;
    case Fault::Unknown:
      return Verdict::Unknown;
    case Fault::Hang:
      return Verdict::TimedOut;
    default:
      return Verdict::Failed;
  }
}

std::optional<suite::Difficulty> Referee::grade(const Question& question) const {
  if (!question.result || !search::Searcher::can_search(notation_.game())) return std::nullopt;
  return suite::difficulty_of(notation_.game(), question.position, question.mover, control_);
}

Assessment Referee::assess(const Question& question, const Claim& claim) {
  if (claim.empty() && !claim.unknown)
    throw NoAnswer{Fault::Nonsense, "it gave neither a result nor a move"};
  Assessment assessment{claim};
  // A guess beside `unknown` is no claim.
  if (claim.unknown) return {claim, {{Fault::Unknown, "it did not know"}}};
  if (claim.outcome && question.outcome && claim.outcome != question.outcome) {
    note_wrong(assessment, name(*claim.outcome), "the class", name(*question.outcome));
  } else if (claim.outcome && !question.outcome) {
    if (claim.outcome == Outcome::Illegal ||
        result_for(*claim.outcome, question.mover) != question.result)
      note_wrong(assessment, name(*claim.outcome), "the result", name(question.result.value()));
    assessment.unchecked = true;
  }
  check_turn(question, claim.own, assessment);
  for (const Side side : kSides) {
    if (claim.turns[index(side)].empty()) continue;
    if (table_ == nullptr) throw NoAnswer{Fault::Nonsense, "it answered for both sides"};
    check_turn(question_from(*table_, question.position, side), claim.turns[index(side)],
               assessment);
  }
  if (table_ != nullptr) check_line(question, claim.line, assessment);
  // Another tool's own grades are none of our business.
  if (std::ranges::count(suite::kDifficultyNames, claim.difficulty) > 0 && question.difficulty) {
    const std::string_view truth = suite::kDifficultyNames[static_cast<int>(*question.difficulty)];
    if (truth != claim.difficulty)
      note_wrong(assessment, claim.difficulty, "the difficulty", truth);
  }
  return assessment;
}

void Referee::check_turn(const Question& question, const TurnClaim& turn, Assessment& assessment) {
  if (turn.result && turn.result != question.result)
    note_wrong(assessment, name(*turn.result), fmt::format("{}'s result", name(question.mover)),
               question.result ? name(*question.result) : "illegal");
  for (const std::string& text : turn.moves) check_move(question, text, assessment);
  for (const auto& [text, said] : turn.depths) {
    const Move move = check_move(question, text, assessment);
    const auto truth = table_ == nullptr
                           ? std::nullopt
                           : depth_if_played(*table_, question.position, question.mover, move);
    if (truth && truth != said)
      note_wrong(assessment, std::to_string(said), "the depth after " + quote(text),
                 std::to_string(*truth));
  }
  if (!turn.depth) return;
  const std::optional<int> depth = table_ == nullptr || !question.result
                                       ? std::nullopt
                                       : table_->depth(question.position, question.mover);
  if (!depth && question.result == Result::Draw && table_ != nullptr &&
      table_->header().has_depth) {
    note_wrong(assessment, std::to_string(*turn.depth), "the depth of a draw", "none");
  } else if (!depth) {
    assessment.unchecked = true;
  } else if (turn.depth != depth) {
    note_wrong(assessment, std::to_string(*turn.depth),
               fmt::format("{}'s depth", name(question.mover)), std::to_string(*depth));
  }
}

void Referee::check_line(Question question, const std::vector<std::string>& line,
                         Assessment& assessment) {
  std::set<std::pair<Position, Side>> seen = {{question.position, question.mover}};
  bool has_repeated = false;
  for (const std::string& text : line) {
    if (has_repeated)
      throw NoAnswer{Fault::Nonsense, quote(text) + " comes after a repetition has ended the game"};
    question =
        question_from(*table_, after(question.position, check_move(question, text, assessment)),
                      opponent(question.mover));
    has_repeated = !seen.emplace(question.position, question.mover).second;
    if (has_repeated && question.result != Result::Draw)
      note(assessment, Fault::BadMove,
           quote(text) + " repeats a position, which turns a win into a draw");
  }
}

Move Referee::check_move(const Question& question, const std::string& text,
                         Assessment& assessment) {
  if (!question.result) throw NoAnswer{Fault::Nonsense, "it moved in an illegal position"};
  Move move;
  try {
    move = notation_.parse_move(question.position, question.mover, text);
  } catch (const InputError& error) {
    throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(text), error.what())};
  }
  const std::optional<Result> kept = result_of(question, move);
  (kept ? assessment.moved : assessment.unchecked_move) = true;
  if (kept && kept < question.result)
    note(assessment, Fault::BadMove,
         fmt::format("{} turns a {} into a {}", quote(text), name(*question.result), name(*kept)));
  return move;
}

std::optional<Result> Referee::result_of(const Question& question, const Move& move) {
  if (question.result == Result::Loss || std::ranges::count(question.best, move) > 0)
    return question.result;
  const Position next = after(question.position, move);
  if (table_ != nullptr) return -table_->result(next, opponent(question.mover));
  if (!search::Searcher::can_search(notation_.game())) return std::nullopt;
  if (!searcher_) searcher_.emplace(notation_.game(), budget_);
  const JobControl limited(control_, seconds_);
  try {
    return -searcher_->result(next, opponent(question.mover), {limited}).value();
  } catch (const Stopped&) {
    control_.check();
    return std::nullopt;
  }
}

}  // namespace posdb::judge
