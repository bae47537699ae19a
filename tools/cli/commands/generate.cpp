#include "solver/generate.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/notation/game_name.h"
#include "formats/report/summary.h"
#include "formats/text/strings.h"
#include "formats/text/units.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::generate_command {
namespace {

constexpr Parameter kOutput = option("-o,--output", "TABLE", "The table file to write");
constexpr Parameter kForce =
    flag("--force", "Replace the table if it exists, once the new one is whole");
constexpr Parameter kSkipExisting =
    flag("--skip-existing", "Do nothing if this game's table is there already");
constexpr Parameter kEngine =
    option("--engine", "auto|dense|diagram|frontier", "By default, the one that suits the game");
constexpr Parameter kFrom =
    option("--from", "POSITION", "Solve only what can follow this position");
constexpr Parameter kOpening =
    option("--opening", "N", "Make an opening book: store N moves, and leave the rest to search");
constexpr Parameter kNoDepth = flag("--no-depth", "Store no depths, even if the game can repeat");
constexpr Parameter kFull =
    flag("--full", "Store even the late positions that are quicker to search");
constexpr Parameter kDryRun = flag("--dry-run", "Say what the job would take, and write nothing");

void report_plan(const Game& game, const Plan& plan, bool as_json) {
  const Forecast& needs = plan.forecast;
  const auto whole = [](double bytes) {
    return bytes < 1e18 ? Json(std::llround(bytes)) : Json(bytes);
  };
  const auto range = [&](const Estimate& bytes) {
    return Json::array({whole(bytes.low), whole(bytes.high)});
  };
  if (as_json) {
    print_json({{"game", game.spec().name},
                {"misere", game.spec().misere},
                {"engine", plan.engine},
                {"positions_bound", plan.positions.str()},
                {"memory_bytes", whole(needs.memory.expected)},
                {"memory_range", range(needs.memory)},
                {"disk_bytes", whole(needs.disk.expected)},
                {"disk_range", range(needs.disk)},
                {"seconds", needs.seconds},
                {"fits", !plan.obstacle}});
  } else {
    print(fmt::format(
        "game       {}\nengine     {}\npositions  at most {}\nmemory     {}\ndisk       {}\n"
        "time       {}\n",
        title(game.spec()), plan.engine, grouped(plan.positions.str()),
        posdb::describe(needs.memory), posdb::describe(needs.disk),
        std::isinf(needs.seconds) ? "unknown, since a trial of a few positions did not end"
                                  : "about " + format_seconds(needs.seconds)));
  }
  if (plan.obstacle) tell(plan.obstacle->message);
}

JobOptions read_options(const Arguments& arguments, const Game& game) {
  JobOptions options{.engine = arguments.parsed(kEngine, parse_engine).value_or(std::nullopt),
                     .from = read_position(arguments, game, kFrom),
                     .opening = arguments.number(kOpening, 0, kLongestOpening),
                     .depth = stores_depth(game, arguments.has(kDepth), arguments.has(kNoDepth)),
                     .full = arguments.has(kFull),
                     .replace = arguments.has(kForce),
                     .restart = arguments.has(kRestart),
                     .communicator = arguments.communicator(),
                     .notify = [&](const std::string& news) { announce(arguments, news); }};
  if (arguments.has(kWorkDir)) options.work.folder = arguments[kWorkDir];
  if (arguments.has(kProgress)) {
    options.traffic = [&](int stones, std::uint64_t bytes) {
      announce(arguments,
               fmt::format("the ranks exchanged {} bytes for {}", bytes, counted(stones, "stone")));
    };
  }
  return options;
}

int run(const Arguments& arguments) {
  arguments.exclude(kForce, kSkipExisting);
  if (!arguments.has(kOutput) && !arguments.has(kDryRun))
    throw UsageError("name the table to write, with -o TABLE");
  const GamePtr game = read_game(arguments);
  const std::string path = arguments.has(kOutput) ? arguments[kOutput] : "";
  JobOptions options = read_options(arguments, *game);
  if (arguments.has(kDryRun)) {
    Plan expected;
    supervise(arguments, [&](const Resources& resources) {
      options.resources = resources;
      expected = plan(*game, disk(), path, options);
    });
    report_plan(*game, expected, arguments.has(kJson));
    return kDone;
  }

  arguments.files().check_output(path);
  const bool skipped = arguments.has(kSkipExisting) && disk().exists(path);
  const auto job = [&](const Resources& resources, const LeftCheckpoint& left) {
    options.resources = resources;
    options.left_checkpoint = left;
    skipped ? check_existing(*open_table(arguments, path), *game, options)
            : generate(*game, disk(), path, options);
  };
  const std::optional<double> seconds = supervise_resumable(arguments, job);
  if (!seconds) return kResumable;
  const auto table = open_table(arguments, path);
  if (skipped && !arguments.has(kQuiet)) announce(arguments, path + " is there already");
  if (arguments.has(kJson)) {
    Json report = summary_json(*table);
    report["seconds"] = *seconds;
    print_json(report);
  } else {
    print_line(summary_text(*table) + "time       " + format_seconds(*seconds));
  }
  return kDone;
}

}  // namespace

Command describe() {
  return {"generate",
          "Solve every position of a game into a table file",
          "posdb generate 'hex:5x5' -o hex5.posdb",
          {kGame,    kOutput,  kMisere, kGraphFormat, kFrom,     kOpening,      kDepth,
           kNoDepth, kEngine,  kFull,   kDryRun,      kForce,    kSkipExisting, kRestart,
           kWorkDir, kThreads, kMemory, kTimeLimit,   kProgress, kQuiet,        kJson},
          run};
}

}  // namespace posdb::cli::generate_command
