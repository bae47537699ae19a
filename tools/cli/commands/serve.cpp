#include "solver/generate.h"
#include "solver/runtime/machine.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/web/server.h"

namespace posdb::cli::serve_command {
namespace {

constexpr Parameter kTables =
    operand("GAME_OR_TABLE", "Table files, or games to solve in memory", Parameter::Kind::Many);
constexpr Parameter kPort = option("--port", "N", "By default 8080; 0 means any that is free");
constexpr Parameter kHost =
    option("--host", "ADDRESS", "By default 127.0.0.1, which only this machine can reach");

constexpr Parameter kNames{"--allow-host", Parameter::Kind::Repeated, "NAME",
                           "On loopback, also answer to this name, as behind a proxy"};

int run(const Arguments& arguments) {
  if (!arguments.has(kTables)) throw UsageError("name a table or a game to serve");
  const int port = arguments.number(kPort, 0, UINT16_MAX).value_or(8080);
  web::Site site;
  for (const std::string& word : arguments.all(kTables)) {
    if (!names_game(arguments, word)) {
      site.add(std::filesystem::path(word).stem(),
               open_table(arguments, word, arguments.all(kTables).size()));
      continue;
    }
    const GamePtr game = parse_game(word, read_game_options(arguments));
    supervise(arguments, [&](const Resources& resources) {
      site.add(word, solve_in_memory(*game, {.resources = resources,
                                             .depth = stores_depth(*game, /*depth=*/false,
                                                                   /*no_depth=*/false)}));
    });
  }
  // Some threads to spare, so that the engine's slower replies hold up no query.
  const int threads = Machine().threads_that_can_start(
      arguments.number(kThreads, 1, Resources::kMaxThreads).value_or(Machine().threads() + 4));
  web::serve(site, arguments.has(kHost) ? arguments[kHost] : "127.0.0.1", port,
             arguments.all(kNames), threads, [](const std::string& url) {
               print_line(url);
               flush();
             });
  return kDone;
}

}  // namespace

Command describe() {
  return {"serve",
          "Offer tables as a JSON API and a page to explore",
          "posdb serve 'hex:5x5' tictactoe --port 8080",
          {kTables, kPort, kHost, kNames, kMisere, kGraphFormat, kThreads, kMemory, kQuiet},
          run};
}

}  // namespace posdb::cli::serve_command
