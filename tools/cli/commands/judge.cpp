#include <fmt/format.h>

#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/output.h"
#include "tools/cli/commands/selecting.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/judge/games_report.h"
#include "tools/judge/report.h"
#include "tools/judge/trial.h"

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
constexpr Parameter kCpuLimit = option(
    "--cpu-limit", "TIME", "A timeout in processor time, of a solver and all that it starts");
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

Terms read_terms(const Arguments& arguments) {
  // Under a limit on processor time, the clock is only to catch a solver that waits for ever.
  const std::optional<double> processor = arguments.parsed(kCpuLimit, parse_seconds);
  const double usual = 10 * std::max(1.0, processor.value_or(0));
  return {{arguments.parsed(kTimeout, parse_seconds).value_or(usual), processor},
          arguments.parsed(kSend, parse_send).value_or(Send::Board)};
}

TrialOptions read_trial_options(const Arguments& arguments, std::optional<RowFile>& rows) {
  const Terms terms = read_terms(arguments);
  TrialOptions options{
      .solvers = arguments.all(kSolver),
      .gtp_engines = arguments.all(kGtp),
      .terms = terms,
      .check_limit = arguments.parsed(kCheckLimit, parse_seconds).value_or(terms.limits.timeout),
      .usual = read_selection(arguments).to_move,
      .weak = arguments.has(kWeak),
      .advice_on_signs = "; to check signs alone, give --weak"};
  if (rows) options.take_row = [&rows](const Json& row) { rows->add(row); };
  return options;
}

/// The positions to ask about, where no file lists them.
suite::Selection read_questions(const Arguments& arguments, const suite::Source& source) {
  suite::Selection selection = read_selection(arguments);
  const TableReader* const table = source.table();
  if (table == nullptr && arguments.has(kAll))
    throw InputError("--all needs a whole table; use --sample N or --suite FILE");
  const bool sends_moves = read_terms(arguments).send == Send::Moves;
  selection.playable = true;
  // Where pieces move, the way to a position is too hard to find afterwards.
  selection.playouts |= table == nullptr || (sends_moves && source.game().structure().pieces_move &&
                                             !arguments.has(kAll));
  selection.reachable |= !selection.playouts && !arguments.has(kMover) &&
                         (sends_moves || reach_is_quick_to_find(*table));
  if (!selection.sample && !arguments.has(kAll)) {
    selection.per_tier = table != nullptr;
    selection.sample = selection.per_tier ? 10 : 100;
  }
  return selection;
}

std::vector<Scorecard> score_answers(const Arguments& arguments, const suite::Source& source,
                                     Trial& trial, std::optional<LineReader>& file) {
  if (arguments.has(kAnswers)) {
    trial.mark_file(*file, arguments[kAnswers], tell);
  } else if (file) {
    trial.ask_suite(*file);
  } else {
    const suite::Shortfall shortfall = trial.ask_selection(read_questions(arguments, source));
    if (!shortfall.reason.empty()) tell(arguments.with_flags(shortfall.reason));
  }
  return trial.finish();
}

std::vector<GamesCard> play_games(const Arguments& arguments, std::uint64_t games, Trial& trial,
                                  std::optional<LineReader>& file) {
  if (file) return trial.play(trial.suite_openings(*file), games);
  const std::vector<Question> openings = trial.drawn_openings(read_selection(arguments), games);
  if (openings.size() < games)
    tell(fmt::format("found only {}, so some are played again",
                     counted(openings.size(), "opening")));
  return trial.play(openings, games);
}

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
    std::optional<RowFile> rows;
    if (arguments.has(kRows)) rows.emplace(arguments, kRows);
    Trial trial(notation, opened.source(), arguments.registry(),
                read_trial_options(arguments, rows), budget, control);
    if (games) {
      played = play_games(arguments, *games, trial, file);
    } else {
      control.begin("judging");
      cards = score_answers(arguments, opened.source(), trial, file);
    }
    if (rows) rows->finish();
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
