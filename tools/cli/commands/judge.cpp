#include <fmt/format.h>

#include "formats/text/attempt.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/selecting.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/judge/gtp_contestant.h"
#include "tools/judge/report.h"

namespace posdb::cli::judge_command {
namespace {

using namespace judge;

constexpr Parameter kTruth = operand("TABLE", "A table file; or a game, if the suite has results");
constexpr Parameter kAnswers =
    option("--answers", "FILE", "Score a file of answers; - is standard input");
constexpr Parameter kSolver{"--solver", Parameter::Kind::Repeated, "COMMAND",
                            "Run a solver, or several. It reads 'POSITION left|right' lines, and "
                            "answers each with 'win|draw|loss MOVE nodes=N'"};
constexpr Parameter kGtp{"--gtp", Parameter::Kind::Repeated, "COMMAND",
                         "Run a Hex engine that speaks GTP, or several"};
constexpr Parameter kSuite = option("--suite", "FILE", "Ask exactly the positions of this file");
constexpr Parameter kTimeout = option("--timeout", "TIME", "For each position; by default, 10s");
constexpr Parameter kAll =
    flag("--all", "Ask about every position, and not about 10 for each stone count");
constexpr Parameter kRows =
    option("--rows", "FILE", "Write a row for each solver and position, as TSV, .csv or .jsonl");
constexpr Parameter kPlot = option("--plot", "FILE.svg", "Draw positions solved against time");
constexpr Parameter kSpillDir = option(kWorkDir.names, "FOLDER", "For what does not fit in memory");

/// Those that choose the questions, which a file does too.
constexpr std::array kChoices = {kSample,     kPerTier,  kClass, kStones,     kCritical,
                                 kUnfinished, kBalanced, kStage, kDifficulty, kAll};

/// Where pieces move, that takes a walk through all of play.
bool reach_is_quick_to_find(const TableReader& table) {
  constexpr int kMostPositions = 20'000'000;
  return !table.game().structure().pieces_move ||
         (table.knows(table.game().start()) && table.header().census.legal() <= kMostPositions);
}

bool is_about_mover(const Claim& claim) {
  return !claim.own.empty() || !claim.line.empty() || !claim.difficulty.empty();
}

/// One run, in which every solver gets each question in turn, so that a slow spell hits them alike.
class Trial {
 public:
  /// `file` is that of the answers or of the suite, if there is one.
  Trial(const Arguments& arguments, const Notation& notation, const TableReader* table,
        std::optional<LineReader> file, MemoryBudget& budget, JobControl& control)
      : arguments_(arguments),
        notation_(notation),
        table_(table),
        file_(std::move(file)),
        budget_(budget),
        control_(control),
        timeout_(arguments.parsed(kTimeout, parse_seconds).value_or(10)),
        referee_(notation, table, timeout_, budget, control),
        game_(notation.game().spec(), arguments.registry()) {
    if (arguments.has(kRows)) rows_.emplace(arguments, kRows);
  }

  std::vector<Scorecard> run() {
    control_.begin("judging");
    arguments_.has(kAnswers) ? mark_file() : mark_programs();
    if (cards_[0].total.positions == 0) throw InputError("there was no position to judge");
    if (rows_) rows_->finish();
    return std::move(cards_);
  }

 private:
  void record(Scorecard& card, const Question& question, const Assessment& assessment) {
    card.add(notation_, question, assessment);
    if (rows_) rows_->add(row_of(notation_, card.solver, question, assessment));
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
        question_from(*table_, row.position, mover(said.value_or(Claim{}), usual, game, row));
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
    record(cards_[0], question, assessment);
  }

  template <class Kind>
  void enter(const Parameter& parameter) {
    for (const std::string& command : arguments_.all(parameter)) {
      contestants_.push_back(std::make_unique<Kind>(command, timeout_, notation_, game_, control_));
      cards_.push_back({command});
    }
  }

  void mark_programs() {
    enter<Contestant>(kSolver);
    enter<GtpContestant>(kGtp);
    suite::Selection selection = read_selection(arguments_);
    if (file_) {
      LineReader& in = *file_;
      for (Question& question : read_suite(in, notation_, table_, selection.to_move))
        ask(std::move(question));
      return;
    }
    selection.playable = true;
    selection.reachable |= !arguments_.has(kMover) && reach_is_quick_to_find(*table_);
    if (!selection.sample && !arguments_.has(kAll)) {
      selection.sample = 10;
      selection.per_tier = true;
    }
    const suite::Shortfall shortfall =
        select(*table_, selection, budget_, control_, [&](const Example& example) {
          ask(question_from(*table_, example.position, example.mover));
        });
    if (!shortfall.reason.empty()) tell(arguments_.with_flags(shortfall.reason));
  }

  void ask(Question question) {
    question.difficulty = referee_.grade(question);
    for (std::size_t i = 0; i < contestants_.size(); ++i) {
      Contestant& contestant = *contestants_[i];
      Assessment assessment;
      try {
        assessment = referee_.assess(question, contestant.ask(question.position, question.mover));
      } catch (const NoAnswer& failure) {
        assessment.faults = {failure};
        contestant.kill_process();
      }
      if (assessment.verdict() != Verdict::Failed) assessment.usage = contestant.usage();
      cards_[i].start_up = contestant.start_up();
      record(cards_[i], question, assessment);
    }
  }

  const Arguments& arguments_;
  const Notation& notation_;
  const TableReader* table_;
  std::optional<LineReader> file_;
  MemoryBudget& budget_;
  JobControl& control_;
  double timeout_;
  Referee referee_;
  GameSetting game_;
  std::optional<RowFile> rows_;
  std::vector<std::unique_ptr<Contestant>> contestants_;
  std::vector<Scorecard> cards_;
};

void check_usage(const Arguments& arguments) {
  if (arguments.has(kAnswers) == (arguments.has(kSolver) || arguments.has(kGtp)))
    throw UsageError(
        "give either --answers FILE, or solvers with --solver COMMAND or --gtp COMMAND");
  for (const Parameter& file : {kAnswers, kSuite}) {
    for (const Parameter& choice : kChoices) arguments.exclude(file, choice);
  }
  arguments.exclude(kAnswers, kSuite);
  arguments.exclude(kSuite, kReachable);
  arguments.exclude(kAll, kSample);
  arguments.exclude(kAll, kPerTier);
  if (arguments.has(kPlot) && !to_lower(arguments[kPlot]).ends_with(".svg"))
    throw UsageError("--plot: the file's name must end in .svg");
}

int run(const Arguments& arguments) {
  check_usage(arguments);
  const bool has_table = !arguments.has(kSuite) || !names_game(arguments, arguments[kTruth]);
  const auto table = has_table ? open_table_as_asked(arguments, arguments[kTruth]) : nullptr;
  const GamePtr game = has_table ? table->game().shared_from_this() : read_game(arguments, kTruth);
  const Notation notation(*game);
  std::optional<LineReader> file;
  for (const Parameter& list : {kAnswers, kSuite}) {
    if (arguments.has(list)) file.emplace(open_lines(arguments, arguments[list]));
  }
  // A long run is not to fail at its end.
  std::optional<Output> plot;
  if (arguments.has(kPlot)) plot.emplace(arguments, kPlot);
  std::vector<Scorecard> cards;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    cards = Trial(arguments, notation, table.get(), std::move(file), budget, control).run();
  });
  arguments.has(kJson) ? print_json(report_in_json(cards)) : print(report_in_text(cards));
  if (plot) plot->finish(report_as_plot(cards, *game));
  return std::ranges::all_of(cards, &Scorecard::perfect) ? kDone : kFailed;
}

}  // namespace

Command describe() {
  return {
      "judge",
      "Score solvers against a table or a suite, side by side",
      "posdb judge ttt.posdb --solver 'python3 examples/alpha_beta.py' --solver 'posdb baseline'",
      {kTruth,       kAnswers,  kSolver,  kGtp,        kSuite, kRows,   kPlot,      kTimeout,
       kSample,      kSeed,     kPerTier, kAll,        kClass, kStones, kReachable, kCritical,
       kUnfinished,  kBalanced, kStage,   kDifficulty, kMover, kTries,  kMaxRows,   kMisere,
       kGraphFormat, kSpillDir, kThreads, kMemory,     kQuiet, kJson},
      run};
}

}  // namespace posdb::cli::judge_command
