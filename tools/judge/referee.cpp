#include "tools/judge/referee.h"

#include <fmt/format.h>

#include <set>

#include "formats/text/strings.h"
#include "generator/game/score.h"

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

void check_figure(Assessment& assessment, int said, std::string_view what,
                  std::optional<int> truth) {
  if (truth && truth != said)
    note_wrong(assessment, std::to_string(said), what, std::to_string(*truth));
}

}  // namespace

Verdict Assessment::verdict() const {
  if (faults.empty()) return unchecked || unchecked_move ? Verdict::Unchecked : Verdict::Right;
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

Assessment Referee::assess(const Question& question, const Claim& claim) const {
  if (claim.empty() && !claim.unknown)
    throw NoAnswer{Fault::Nonsense, "it gave neither a result nor a move"};
  Assessment assessment{claim};
  // A guess beside `unknown` is no claim.
  if (claim.unknown) return {claim, {{Fault::Unknown, "it did not know"}}};
  if (claim.outcome) check_class(question, *claim.outcome, assessment);
  check_turn(question, claim.own, assessment);
  if (!claim.score_is_bare) check_scores(question, claim.own, assessment);
  for (const Side side : kSides) {
    const TurnClaim& turn = claim.turns[index(side)];
    if (turn.empty()) continue;
    const Question own =
        side == question.mover ? question : truth_.question(question.position, side);
    check_turn(own, turn, assessment);
    check_scores(own, turn, assessment);
  }
  check_line(question, claim.line, assessment);
  // Another tool's own grades are none of our business.
  if (std::ranges::count(suite::kDifficultyNames, claim.difficulty) > 0 && question.difficulty) {
    const std::string_view truth = suite::kDifficultyNames[static_cast<int>(*question.difficulty)];
    if (truth != claim.difficulty)
      note_wrong(assessment, claim.difficulty, "the difficulty", truth);
  }
  return assessment;
}

void Referee::check_bare_scores(const Question& question, Assessment& assessment) const {
  try {
    check_scores(question, assessment.claim.own, assessment);
  } catch (const NoAnswer& failure) {
    note(assessment, failure.fault, failure.detail);
  }
}

void Referee::check_class(const Question& question, Outcome said, Assessment& assessment) const {
  if (!question.outcome && question.result &&
      (said == Outcome::Illegal || result_for(said, question.mover) != question.result))
    return note_wrong(assessment, name(said), "the result", name(*question.result));
  const auto outcome = question.outcome ? question.outcome : truth_.outcome(question.position);
  assessment.unchecked |= !outcome;
  if (outcome && outcome != said) note_wrong(assessment, name(said), "the class", name(*outcome));
}

void Referee::check_turn(const Question& question, const TurnClaim& turn,
                         Assessment& assessment) const {
  const std::string_view mover = name(question.mover);
  if (turn.result && !question.result && !question.is_illegal()) {
    assessment.unchecked = true;
  } else if (turn.result && turn.result != question.result) {
    note_wrong(assessment, name(*turn.result), fmt::format("{}'s result", mover),
               question.result ? name(*question.result) : "illegal");
  }
  for (const std::string& text : turn.moves) check_move(question, text, assessment);
  for (const auto& [text, said] : turn.depths) {
    const Question next = after_move(question, check_move(question, text, assessment));
    if (const auto rest = true_depth(next, assessment))
      check_figure(assessment, said, "the depth after " + quote(text), 1 + *rest);
  }
  if (!turn.depth) return;
  if (question.result == Result::Draw || question.is_illegal())
    note_wrong(assessment, std::to_string(*turn.depth),
               question.is_illegal() ? "the depth of an illegal position" : "the depth of a draw",
               "none");
  check_figure(assessment, *turn.depth, fmt::format("{}'s depth", mover),
               true_depth(question, assessment));
}

void Referee::check_scores(const Question& question, const TurnClaim& turn,
                           Assessment& assessment) const {
  if (turn.score)
    check_figure(assessment, *turn.score, fmt::format("{}'s score", name(question.mover)),
                 true_score(question, assessment));
  for (const auto& [text, said] : turn.scores) {
    if (const auto reply = true_score(after_move(question, read_move(question, text)), assessment))
      check_figure(assessment, said, "the score of " + quote(text), -*reply);
  }
}

std::optional<int> Referee::true_depth(const Question& question, Assessment& assessment) const {
  if (question.is_illegal() || question.result == Result::Draw) return std::nullopt;
  std::optional<int> depth = question.depth;
  if (!depth && question.result) depth = truth_.depth(question.position, question.mover);
  (depth ? assessment.gave_depth : assessment.unchecked) = true;
  return depth;
}

std::optional<int> Referee::true_score(const Question& question, Assessment& assessment) const {
  if (question.result == Result::Draw) {
    assessment.gave_depth = true;
    return 0;
  }
  const std::optional<int> depth = true_depth(question, assessment);
  if (!depth) return std::nullopt;
  return score_of(question.position, question.result.value(), *depth);
}

void Referee::check_line(Question question, const std::vector<std::string>& line,
                         Assessment& assessment) const {
  std::set<std::pair<Position, Side>> seen = {{question.position, question.mover}};
  bool has_repeated = false;
  for (const std::string& text : line) {
    if (has_repeated)
      throw NoAnswer{Fault::Nonsense, quote(text) + " comes after a repetition has ended the game"};
    question = after_move(question, check_move(question, text, assessment));
    has_repeated = !seen.emplace(question.position, question.mover).second;
    if (has_repeated && question.result && question.result != Result::Draw)
      note(assessment, Fault::BadMove,
           quote(text) + " repeats a position, which turns a win into a draw");
  }
}

Move Referee::read_move(const Question& question, const std::string& text) const {
  if (question.is_illegal()) throw NoAnswer{Fault::Nonsense, "it moved in an illegal position"};
  try {
    return notation_.parse_move(question.position, question.mover, text);
  } catch (const InputError& error) {
    throw NoAnswer{Fault::Nonsense, fmt::format("{}: {}", quote(text), error.what())};
  }
}

Question Referee::after_move(const Question& question, const Move& move) const {
  Question next{after(question.position, move), opponent(question.mover)};
  if (question.result &&
      (question.result == Result::Loss || std::ranges::count(question.best, move) > 0)) {
    next.result = -*question.result;
  } else {
    next.result = truth_.result(next.position, next.mover);
  }
  return next;
}

Move Referee::check_move(const Question& question, const std::string& text,
                         Assessment& assessment) const {
  Move move = read_move(question, text);
  const std::optional<Result> reply =
      question.result ? after_move(question, move).result : std::nullopt;
  (reply ? assessment.moved : assessment.unchecked_move) = true;
  if (reply && -*reply < question.result)
    note(assessment, Fault::BadMove,
         fmt::format("{} turns a {} into a {}", quote(text), name(question.result.value()),
                     name(-*reply)));
  return move;
}

}  // namespace posdb::judge
