#include "solver/generate.h"

#include <fmt/core.h>

#include "cli/commands/commands.h"
#include "cli/console.h"
#include "cli/sources.h"
#include "cli/supervisor.h"
#include "formats/report/summary.h"
#include "formats/text/game_name.h"
#include "formats/text/units.h"

namespace posdb::cli {
namespace {

constexpr Parameter kOutput{"-o,--output", Parameter::Kind::Required, "TABLE",
                            "The table file to write"};
constexpr Parameter kForce =
    flag("--force", "Replace the table if it exists, once the new one is whole");
constexpr Parameter kSkipExisting =
    flag("--skip-existing", "Do nothing if this game's table is there already");

void check_existing(const Table& table, const Game& game) {
  if (!table.header().game.same_game(game.spec())) {
    throw FileError(fmt::format("{}: already holds another game, {}; give --force to replace it",
                                table.container().name(), title(table.header().game)));
  }
}

int run(const Arguments& arguments) {
  arguments.exclude(kForce, kSkipExisting);
  const GamePtr game = read_game(arguments);
  const std::string& path = arguments[kOutput];
  const bool skipped = arguments.has(kSkipExisting) && disk().exists(path);
  const double seconds = supervise(arguments, [&](const Resources& resources) {
    if (!skipped)
      generate(*game, disk(), path, {.resources = resources, .replace = arguments.has(kForce)});
  });

  const Table table(disk(), path);
  if (skipped) {
    check_existing(table, *game);
    if (!arguments.has(kQuiet)) tell(path + " is there already");
  }
  if (arguments.has(kJson)) {
    print_line(summary_json(table).real("seconds", seconds).str());
  } else {
    print_line(summary_text(table) + "time       " + format_seconds(seconds));
  }
  return kDone;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "Solve every position of a game into a table file",
          "posdb generate 'hex:5x5' -o hex5.posdb",
          {kGame, kOutput, kMisere, kForce, kSkipExisting, kThreads, kMemory, kTimeLimit, kQuiet,
           kJson},
          run};
}

}  // namespace posdb::cli
