#include <fmt/format.h>

#include "formats/text/line_reader.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/selecting.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/judge/gtp_contestant.h"
#include "tools/judge/scorecard.h"

namespace posdb::cli::judge_command {
namespace {

constexpr Parameter kAnswers =
    option("--answers", "FILE", "Score a file of answers; - is standard input");
constexpr Parameter kSolver = option("--solver", "COMMAND",
                                     "Run a solver. It reads 'POSITION left|right' lines, and "
                                     "answers each with 'win|draw|loss MOVE'");
constexpr Parameter kGtp = option("--gtp", "COMMAND", "Run a Hex engine that speaks GTP");
constexpr Parameter kTimeout = option("--timeout", "TIME", "For each position; by default, 10s");
constexpr Parameter kAll =
    flag("--all", "Ask about every position, and not about 10 for each stone count");

void mark_file(const Arguments& arguments, const TableReader& table, const Notation& notation,
               judge::Scorecard& card) {
  for (const Parameter& other : {kSample, kPerTier, kClass, kStones, kCritical, kAll})
    arguments.exclude(kAnswers, other);
  const ToMove usual = read_selection(arguments).to_move;
  LineReader in = arguments[kAnswers] == "-" ? LineReader::from_standard_input()
                                             : LineReader::from_file(arguments[kAnswers]);
  ClaimList list(notation);
  while (const auto line = in.next()) {
    try {
      const std::optional<ClaimList::Row> row = list.read(*line);
      if (!row) continue;
      Example example{row->position, table.outcome(row->position),
                      mover(usual, table.game(), row->position)};
      try {
        const Claim claim = list.claim(*row);
        example.mover = claim.mover.value_or(example.mover);
        if (example.outcome != Outcome::Illegal)
          example.options = options(table, example.position, example.mover);
        card.mark(example, claim);
      } catch (const InputError& error) {
        card.mark(example,
                  {judge::Fault::Nonsense, fmt::format("{}: {}", in.where(), error.what())});
      } catch (const judge::NoAnswer& failure) {
        card.mark(example, {failure.fault, fmt::format("{}: {}", in.where(), failure.detail)});
      }
    } catch (const InputError& error) {
      tell(fmt::format("{}: {}", in.where(), error.what()));
      card.mark_unreadable();
    }
  }
}

void mark_program(const Arguments& arguments, const TableReader& table, const Notation& notation,
                  judge::Scorecard& card) {
  arguments.exclude(kAll, kSample);
  arguments.exclude(kAll, kPerTier);
  suite::Selection selection = read_selection(arguments);
  selection.playable = true;
  selection.reachable |= !arguments.has(kMover);
  if (!selection.sample && !arguments.has(kAll)) {
    selection.sample = 10;
    selection.per_tier = true;
  }
  const double timeout = arguments.parsed(kTimeout, parse_seconds).value_or(10);

  suite::Shortfall shortfall;
  supervise_job(arguments, [&](MemoryBudget& budget, JobControl& control) {
    control.begin("judging");
    const std::unique_ptr<judge::Contestant> contestant =
        arguments.has(kGtp)
            ? std::make_unique<judge::GtpContestant>(arguments[kGtp], timeout, notation, control)
            : std::make_unique<judge::Contestant>(arguments[kSolver], timeout, notation, control);
    shortfall = select(table, selection, budget, control, [&](const Example& example) {
      try {
        card.mark(example, contestant->ask(example.position, example.mover));
      } catch (const judge::NoAnswer& failure) {
        card.mark(example, failure);
        contestant->dismiss();
      }
    });
  });
  if (!shortfall.reason.empty()) tell(arguments.with_flags(shortfall.reason));
}

int run(const Arguments& arguments) {
  if (std::ranges::count_if(std::array{kAnswers, kSolver, kGtp},
                            [&](const Parameter& way) { return arguments.has(way); }) != 1) {
    throw UsageError("give one of --answers FILE, --solver COMMAND and --gtp COMMAND");
  }
  const auto table = open_table(arguments, arguments[kTable]);
  const Notation notation(table->game());
  judge::Scorecard card(notation);
  (arguments.has(kAnswers) ? mark_file : mark_program)(arguments, *table, notation, card);
  if (card.positions() == 0) throw InputError("there was no position to judge");
  arguments.has(kJson) ? print_json(card.json()) : print(card.text());
  return card.perfect() ? kDone : kFailed;
}

}  // namespace

Command describe() {
  return {"judge",
          "Score another solver against a table",
          "posdb judge ttt.posdb --solver 'python3 examples/alpha_beta.py' --sample 200",
          {kTable,   kAnswers, kSolver,  kGtp,    kTimeout,   kSample,   kSeed,
           kPerTier, kAll,     kClass,   kStones, kReachable, kCritical, kMover,
           kTries,   kMaxRows, kThreads, kMemory, kQuiet,     kJson},
          run};
}

}  // namespace posdb::cli::judge_command
