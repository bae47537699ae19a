#include "tools/judge/trial.h"

#include <fmt/format.h>

#include "formats/text/attempt.h"
#include "solver/runtime/parallel.h"
#include "tools/judge/gtp_contestant.h"
#include "tools/judge/history.h"
#include "tools/judge/report.h"
#include "tools/judge/suite_file.h"

namespace posdb::judge {
namespace {

bool is_about_mover(const Claim& claim) {
  return !claim.own.empty() || !claim.line.empty() || !claim.difficulty.empty();
}

/// The other half of the memory is for choosing positions.
Resources share_for_checks(const MemoryBudget& budget) {
  return {.threads = thread_count(), .memory = budget.limit() - budget.room() / 2};
}

}  // namespace

template <class Kind>
void Trial::enter(const std::vector<std::string>& commands) {
  for (const std::string& command : commands) {
    contestants_.push_back(
        std::make_unique<Kind>(command, options_.terms, notation_, game_, control_));
    cards_.push_back({command});
  }
}

Trial::Trial(const Notation& notation, suite::Source source, const Registry& registry,
             TrialOptions options, MemoryBudget& budget, JobControl& control)
    : notation_(notation),
      source_(source),
      options_(std::move(options)),
      budget_(budget),
      control_(control),
      truth_(notation.game(), source.file(), options_.check_limit, share_for_checks(budget),
             control),
      referee_(notation, truth_, control),
      game_(notation.game().spec(), registry) {
  enter<Contestant>(options_.solvers);
  enter<GtpContestant>(options_.gtp_engines);
}

void Trial::mark_file(LineReader& in, const std::string& name,
                      const std::function<void(std::string_view)>& complain) {
  Scorecard& card = cards_.emplace_back(Scorecard{name});
  ClaimList list(notation_, in);
  while (list.next()) {
    control_.check();
    try {
      if (const auto row = list.read()) assess_row(list, *row);
    } catch (const InputError& error) {
      complain(fmt::format("{}: {}", list.where(), error.what()));
      ++card.unreadable_lines;
    }
  }
}

void Trial::ask_suite(LineReader& in) {
  for (Question& question : suite_questions(in)) ask(std::move(question));
}

suite::Shortfall Trial::ask_selection(const suite::Selection& selection) {
  // A search for more positions is not to run beside a solver that is being timed.
  std::vector<Example> drawn;
  suite::Shortfall shortfall =
      select(source_, selection, budget_, control_, [&](const Example& example) {
        selection.playouts ? drawn.push_back(example) : ask(question_about(example));
      });
  for (const Example& example : drawn) ask(question_about(example));
  return shortfall;
}

std::vector<Scorecard> Trial::finish() {
  while (!waiting_.empty()) record_first();
  if (cards_[0].total.positions == 0) throw InputError("there was no position to judge");
  return std::move(cards_);
}

std::vector<Question> Trial::suite_openings(LineReader& in) const {
  std::vector<Question> openings = suite_questions(in);
  std::erase_if(openings, [&](const Question& question) {
    return question.result.value_or(Result::Loss) == Result::Loss ||
           notation_.game().rules().final_result(question.position, question.mover);
  });
  if (openings.empty()) throw InputError("the suite has no won or drawn position to play from");
  return openings;
}

std::vector<Question> Trial::drawn_openings(const suite::Selection& selection,
                                            std::uint64_t games) const {
  std::vector<Question> openings;
  for (const Example& example : draw_openings(source_, selection, games, budget_, control_))
    openings.push_back(question_about(example));
  return openings;
}

std::vector<GamesCard> Trial::play(std::span<const Question> openings, std::uint64_t games) {
  control_.begin("playing");
  std::vector<GamesCard> cards(cards_.size());
  for (std::uint64_t game = 0; game < games; ++game) {
    for (std::size_t i = 0; i < cards.size(); ++i) {
      Contestant& contestant = *contestants_[i];
      cards[i].solver = cards_[i].solver;
      cards[i].games.push_back(
          play_game(notation_, truth_, openings[game % openings.size()], sends_moves(),
                    [&](const Question& question) { return contestant.ask(question); }));
      if (cards[i].games.back().failure) contestant.kill_process();
    }
    control_.report(static_cast<double>(game + 1) / static_cast<double>(games));
  }
  return cards;
}

std::vector<Question> Trial::suite_questions(LineReader& in) const {
  return read_suite(in, notation_, truth_, {options_.usual, options_.weak, sends_moves()});
}

Question Trial::question_about(const Example& example) const {
  const Position& position = example.position;
  const Side mover = example.mover;
  Question question =
      truth_.stores(position)
          ? truth_.question(position, mover)
          : Question{.position = position, .mover = mover, .result = example.result()};
  question.depth = example.depth;
  if (sends_moves())
    question.history = history_of(
        notation_, position, mover,
        example.moves.empty() ? std::vector<std::string>() : notation_.read(example.moves).turns);
  return question;
}

void Trial::ask(Question question) {
  question.difficulty = referee_.grade(question);
  for (std::size_t i = 0; i < contestants_.size(); ++i) {
    Contestant& contestant = *contestants_[i];
    Assessment assessment;
    try {
      assessment = referee_.assess(question, contestant.ask(question));
    } catch (const NoAnswer& failure) {
      assessment.faults = {failure};
      contestant.kill_process();
    }
    if (assessment.verdict() != Verdict::Failed) assessment.usage = contestant.usage();
    cards_[i].start_up = contestant.start_up();
    record({i, question, std::move(assessment)});
  }
}

void Trial::assess_row(const ClaimList& list, const ClaimList::Row& row) {
  const std::string where = list.where();
  ToMove usual = options_.usual;
  // A row that is nonsense still counts against the side that it was likely about.
  const std::optional<Claim> said = attempt([&] { return list.claim(row); });
  const Game& game = notation_.game();
  // A class is true or false whoever moves.
  if (said && !is_about_mover(*said) && usual == ToMove::Auto && !row.mover &&
      !game.rules().turn(row.position))
    usual = ToMove::Left;
  Question question =
      truth_.question(row.position, mover(said.value_or(Claim{}), usual, game, row));
  Assessment assessment;
  try {
    const Claim claim = said ? *said : list.claim(row);
    if (!claim.difficulty.empty()) question.difficulty = referee_.grade(question);
    assessment = referee_.assess(question, claim);
  } catch (const InputError& error) {
    assessment.faults = {{Fault::Nonsense, fmt::format("{}: {}", where, error.what())}};
  } catch (const NoAnswer& failure) {
    assessment.faults = {{failure.fault, fmt::format("{}: {}", where, failure.detail)}};
  }
  record({0, std::move(question), std::move(assessment)});
}

void Trial::record(Marked marked) {
  if (marked.assessment.claim.has_more_than_a_sign() && !options_.weak)
    gives_scores_.insert(marked.card);
  waiting_.push_back(std::move(marked));
  while (!waiting_.empty() && (!waiting_.front().assessment.claim.score_is_bare ||
                               gives_scores_.contains(waiting_.front().card)))
    record_first();
}

void Trial::record_first() {
  auto& [number, question, assessment] = waiting_.front();
  Scorecard& card = cards_[number];
  if (assessment.claim.score_is_bare && !assessment.claim.unknown) {
    card.only_signs = !gives_scores_.contains(number);
    const bool had_no_fault = assessment.faults.empty();
    if (!card.only_signs) referee_.check_bare_scores(question, assessment);
    if (had_no_fault && !assessment.faults.empty())
      assessment.faults[0].detail += options_.advice_on_signs;
  }
  card.add(notation_, question, assessment);
  if (options_.take_row) options_.take_row(row_of(notation_, card.solver, question, assessment));
  waiting_.pop_front();
}

}  // namespace posdb::judge
