#include <fmt/format.h>

#include <deque>
#include <set>

#include "formats/text/attempt.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "solver/runtime/parallel.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/selecting.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/judge/games_report.h"
#include "tools/judge/gtp_contestant.h"
#include "tools/judge/history.h"
#include "tools/judge/report.h"
#include "tools/judge/suite_file.h"

namespace posdb::cli::judge_command {
namespace {

using namespace judge;

constexpr Parameter kAnswers =
    option("--answers", "FILE", "Score a file of answers; - is standard input");
constexpr Parameter kSolver{"--solver", Parameter::Kind::Repeated, "COMMAND",
                            "Run a solver, or several. It reads 'POSITION left|right' lines, and "
                            "answers each with 'win|draw|loss MOVE depth=N score=N nodes=N'"};
constexpr Parameter kGtp{"--gtp", Parameter::Kind::Repeated, "COMMAND",
                         "Run a Hex engine that speaks GTP, or several"};
constexpr Parameter kSuite = option("--suite", "FILE", "Ask exactly the positions of this file");
constexpr Parameter kGames =
    option("--games", "N", "Play N whole games against each solver, from won and drawn openings");
constexpr Parameter kTimeout = option("--timeout", "TIME", "For each position; by default, 10s");
constexpr Parameter kCpuLimit =
    option("--cpu-limit", "TIME", "The same in processor time, of a solver and all that it starts");
constexpr Parameter kCheckLimit = option(
    "--check-limit", "TIME", "For each search that checks an answer; by default, the timeout");
constexpr Parameter kSend =
    option("--send", "board|moves", "Give solvers the board and the side, or the moves played");
constexpr Parameter kWeak = flag("--weak", "Take bare scores for their signs alone");
constexpr Parameter kAll =
    flag("--all", "Ask about every position, and not about 10 for each stone count");
constexpr Parameter kRows =
    option("--rows", "FILE", "Write a row for each solver and position, as TSV, .csv or .jsonl");
constexpr Parameter kPlot = option("--plot", "FILE.svg", "Draw positions solved against time");
constexpr Parameter kSpillDir = option(kWorkDir.names, "FOLDER", "For what does not fit in memory");

/// Those that choose the questions, which a file does too.
constexpr std::array kChoices = {kSample,   kPerTier, kClass,      kStones,  kCritical, kUnfinished,
                                 kBalanced, kStage,   kDifficulty, kAll,     kPlayouts, kMaxNodes,
                                 kResults,  kDepths,  kOnlyMove,   kDistinct};

/// Where pieces move, that takes a walk through all of play.
bool reach_is_quick_to_find(const TableReader& table) {
  constexpr int kMostPositions = 20'000'000;
  return !table.game().structure().pieces_move ||
         (table.knows(table.game().start()) && table.header().census.legal() <= kMostPositions);
}

bool is_about_mover(const Claim& claim) {
  return !claim.own.empty() || !claim.line.empty() || !claim.difficulty.empty();
}

Terms read_terms(const Arguments& arguments) {
  // Under a limit on processor time, the clock is only to catch a solver that waits for ever.
  const std::optional<double> processor = arguments.parsed(kCpuLimit, parse_seconds);
  const double usual = 10 * std::max(1.0, processor.value_or(0));
  return {{arguments.parsed(kTimeout, parse_seconds).value_or(usual), processor},
          arguments.parsed(kSend, parse_send).value_or(Send::Board)};
}

/// The other half of the memory is for choosing positions.
Resources share_for_checks(const MemoryBudget& budget) {
  return {.threads = thread_count(), .memory = budget.limit() - budget.room() / 2};
}

/// One run, in which every solver gets each question in turn, so that a slow spell hits them alike.
class Trial {
 public:
  /// `file` is that of the answers or of the suite, if there is one.
  Trial(const Arguments& arguments, const Notation& notation, const OpenSource& opened,
        std::optional<LineReader> file, MemoryBudget& budget, JobControl& control)
      : arguments_(arguments),
        notation_(notation),
        source_(opened.source()),
        file_(std::move(file)),
        budget_(budget),
        control_(control),
        terms_(read_terms(arguments)),
        truth_(notation.game(), opened.file.get(),
               arguments.parsed(kCheckLimit, parse_seconds).value_or(terms_.limits.timeout),
               share_for_checks(budget), control),
        referee_(notation, truth_, control),
        game_(notation.game().spec(), arguments.registry()) {
    if (arguments.has(kRows)) rows_.emplace(arguments, kRows);
  }

  std::vector<Scorecard> run() {
    control_.begin("judging");
    arguments_.has(kAnswers) ? mark_file() : mark_programs();
    while (!waiting_.empty()) record_first();
    if (cards_[0].total.positions == 0) throw InputError("there was no position to judge");
    if (rows_) rows_->finish();
    return std::move(cards_);
  }

  /// If there are fewer openings than games, it goes round them again.
  std::vector<GamesCard> play(std::uint64_t games) {
    enter_all();
    const std::vector<Question> openings = file_ ? suite_openings() : drawn_openings(games);
    control_.begin("playing");
    std::vector<GamesCard> cards(cards_.size());
    for (std::uint64_t game = 0; game < games; ++game) {
      for (std::size_t i = 0; i < cards.size(); ++i) {
        Contestant& contestant = *contestants_[i];
        cards[i].solver = cards_[i].solver;
        cards[i].games.push_back(play_game(
            notation_, truth_, openings[game % openings.size()], terms_.send == Send::Moves,
            [&](const Question& question) { return contestant.ask(question); }));
        if (cards[i].games.back().failure) contestant.kill_process();
      }
      control_.report(static_cast<double>(game + 1) / static_cast<double>(games));
    }
    return cards;
  }

 private:
  struct Marked {
    std::size_t card;
    Question question;
    Assessment assessment;
  };

  /// A bare 1 may be a score or just a sign. It is a score if that solver ever gives one beyond 1,
  /// so until then, it waits to be recorded.
  void record(Marked marked) {
    if (marked.assessment.claim.has_more_than_a_sign() && !arguments_.has(kWeak))
      gives_scores_.insert(marked.card);
    waiting_.push_back(std::move(marked));
    while (!waiting_.empty() && (!waiting_.front().assessment.claim.score_is_bare ||
                                 gives_scores_.contains(waiting_.front().card)))
      record_first();
  }

  void record_first() {
    auto& [number, question, assessment] = waiting_.front();
    Scorecard& card = cards_[number];
    if (assessment.claim.score_is_bare && !assessment.claim.unknown) {
      card.only_signs = !gives_scores_.contains(number);
      const bool had_no_fault = assessment.faults.empty();
      if (!card.only_signs) referee_.check_bare_scores(question, assessment);
      if (had_no_fault && !assessment.faults.empty())
        assessment.faults[0].detail += "; to check signs alone, give --weak";
    }
    card.add(notation_, question, assessment);
    if (rows_) rows_->add(row_of(notation_, card.solver, question, assessment));
    waiting_.pop_front();
  }

  void mark_file() {
    const ToMove usual = read_selection(arguments_).to_move;
    LineReader& in = *file_;
    Scorecard& card = cards_.emplace_back(Scorecard{arguments_[kAnswers]});
    ClaimList list(notation_, in);
    while (list.next()) {
      control_.check();
      try {
        if (const auto row = list.read()) assess_row(list, *row, usual, list.where());
      } catch (const InputError& error) {
        tell(fmt::format("{}: {}", list.where(), error.what()));
        ++card.unreadable_lines;
      }
    }
  }

  void assess_row(const ClaimList& list, const ClaimList::Row& row, ToMove usual,
                  const std::string& where) {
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

  template <class Kind>
  void enter(const Parameter& parameter) {
    for (const std::string& command : arguments_.all(parameter)) {
      contestants_.push_back(std::make_unique<Kind>(command, terms_, notation_, game_, control_));
      cards_.push_back({command});
    }
  }

  void enter_all() {
    enter<Contestant>(kSolver);
    enter<GtpContestant>(kGtp);
  }

  std::vector<Question> suite_questions() {
    const SuiteOptions options{read_selection(arguments_).to_move, arguments_.has(kWeak),
                               terms_.send == Send::Moves};
    return read_suite(*file_, notation_, truth_, options);
  }

  std::vector<Question> suite_openings() {
    std::vector<Question> openings = suite_questions();
    std::erase_if(openings, [&](const Question& question) {
      return question.result.value_or(Result::Loss) == Result::Loss ||
             notation_.game().rules().final_result(question.position, question.mover);
    });
    if (openings.empty()) throw InputError("the suite has no won or drawn position to play from");
    return openings;
  }

  std::vector<Question> drawn_openings(std::uint64_t games) {
    std::vector<Question> openings;
    for (const Example& example :
         draw_openings(source_, read_selection(arguments_), games, budget_, control_))
      openings.push_back(question_about(example));
    if (openings.size() < games)
      tell(fmt::format("found only {}, so some are played again",
                       counted(openings.size(), "opening")));
    return openings;
  }

  void mark_programs() {
    enter_all();
    if (file_) {
      for (Question& question : suite_questions()) ask(std::move(question));
      return;
    }
    suite::Selection selection = read_selection(arguments_);
    const bool sends_moves = terms_.send == Send::Moves;
    selection.playable = true;
    // Where pieces move, the way to a position is too hard to find afterwards.
    selection.playouts |=
        source_.table() == nullptr ||
        (sends_moves && notation_.game().structure().pieces_move && !arguments_.has(kAll));
    if (source_.table() == nullptr && arguments_.has(kAll))
      throw InputError("--all needs a whole table; use --sample N or --suite FILE");
    selection.reachable |= !selection.playouts && !arguments_.has(kMover) &&
                           (sends_moves || reach_is_quick_to_find(*source_.table()));
    if (!selection.sample && !arguments_.has(kAll)) {
      selection.per_tier = source_.table() != nullptr;
      selection.sample = selection.per_tier ? 10 : 100;
    }
    // A search for more positions is not to run beside a solver that is being timed.
    std::vector<Example> drawn;
    const suite::Shortfall shortfall =
        select(source_, selection, budget_, control_, [&](const Example& example) {
          selection.playouts ? drawn.push_back(example) : ask(question_about(example));
        });
    for (const Example& example : drawn) ask(question_about(example));
    if (!shortfall.reason.empty()) tell(arguments_.with_flags(shortfall.reason));
  }

  Question question_about(const Example& example) const {
    const Position& position = example.position;
    const Side mover = example.mover;
    Question question =
        truth_.stores(position)
            ? truth_.question(position, mover)
            : Question{.position = position, .mover = mover, .result = example.result()};
    question.depth = example.depth;
    if (terms_.send == Send::Moves)
      question.history = history_of(
          notation_, position, mover,
          example.moves.empty() ? std::vector<std::string>() : notation_.read(example.moves).turns);
    return question;
  }

  void ask(Question question) {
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

  const Arguments& arguments_;
  const Notation& notation_;
  suite::Source source_;
  std::optional<LineReader> file_;
  MemoryBudget& budget_;
  JobControl& control_;
  Terms terms_;
  Truth truth_;
  Referee referee_;
  GameSetting game_;
  std::optional<RowFile> rows_;
  std::vector<std::unique_ptr<Contestant>> contestants_;
  std::vector<Scorecard> cards_;
  std::deque<Marked> waiting_;
  std::set<std::size_t> gives_scores_;  ///< The cards whose bare scores are more than signs.
};

void check_usage(const Arguments& arguments) {
  if (arguments.has(kAnswers) == (arguments.has(kSolver) || arguments.has(kGtp)))
    throw UsageError(
        "give either --answers FILE, or solvers with --solver COMMAND or --gtp COMMAND");
  for (const Parameter& file : {kAnswers, kSuite}) {
    for (const Parameter& choice : kChoices) arguments.exclude(file, choice);
  }
  for (const Parameter& other : {kAnswers, kSample, kAll, kPerTier, kRows, kPlot})
    arguments.exclude(kGames, other);
  arguments.exclude(kAnswers, kSuite);
  arguments.exclude(kAnswers, kSend);
  arguments.exclude(kAnswers, kCpuLimit);
  arguments.exclude(kSuite, kReachable);
  arguments.exclude(kAll, kSample);
  arguments.exclude(kAll, kPerTier);
  if (arguments.has(kPlot) && !to_lower(arguments[kPlot]).ends_with(".svg"))
    throw UsageError("--plot: the file's name must end in .svg");
}

/// Prints the report, and gives the exit status.
template <class Card>
int conclude(const Arguments& arguments, const std::vector<Card>& cards) {
  arguments.has(kJson) ? print_json(report_in_json(cards)) : print(report_in_text(cards));
  return std::ranges::all_of(cards, &Card::perfect) ? kDone : kFailed;
}

int run(const Arguments& arguments) {
  check_usage(arguments);
  const std::optional<int> games = arguments.number(kGames, 1, 1'000'000);
  const OpenSource opened = open_source(arguments, kGameOrTable, /*with_depth=*/false);
  const Notation notation(*opened.game);
  std::optional<LineReader> file;
  for (const Parameter& list : {kAnswers, kSuite}) {
    if (arguments.has(list)) file.emplace(open_lines(arguments, arguments[list]));
  }
  // A long run is not to fail at its end.
  std::optional<Output> plot;
  if (arguments.has(kPlot)) plot.emplace(arguments, kPlot);
  std::vector<Scorecard> cards;
  std::vector<GamesCard> played;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    Trial trial(arguments, notation, opened, std::move(file), budget, control);
    if (games) {
      played = trial.play(*games);
    } else {
      cards = trial.run();
    }
  });
  const int status = games ? conclude(arguments, played) : conclude(arguments, cards);
  if (plot) plot->finish(report_as_plot(cards, *opened.game));
  return status;
}

}  // namespace

Command describe() {
  return {
      "judge",
      "Score solvers against a table, a book, a game or a suite, side by side",
      "posdb judge ttt.posdb --solver 'python3 examples/alpha_beta.py' --solver 'posdb baseline'",
      {kGameOrTable, kGames,       kSend,     kWeak,       kCpuLimit, kCheckLimit, kPlayouts,
       kMaxNodes,    kLabelBy,     kAnswers,  kSolver,     kGtp,      kSuite,      kRows,
       kPlot,        kTimeout,     kSample,   kSeed,       kPerTier,  kAll,        kClass,
       kStones,      kResults,     kDepths,   kOnlyMove,   kDistinct, kReachable,  kCritical,
       kUnfinished,  kBalanced,    kStage,    kDifficulty, kMover,    kTries,      kMaxRows,
       kMisere,      kGraphFormat, kSpillDir, kThreads,    kMemory,   kQuiet,      kJson},
      run};
}

}  // namespace posdb::cli::judge_command
