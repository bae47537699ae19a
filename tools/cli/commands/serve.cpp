#include "formats/text/units.h"
#include "solver/generate.h"
#include "solver/runtime/machine.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/commands/sources.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/suite/selection.h"
#include "tools/web/server.h"

namespace posdb::cli::serve_command {
namespace {

constexpr Parameter kTables =
    operand("GAME_OR_TABLE", "Table files, opening books or games", Parameter::Kind::Many);
constexpr Parameter kPort = option("--port", "N", "By default 8080; 0 means any that is free");
constexpr Parameter kHost =
    option("--host", "ADDRESS", "By default 127.0.0.1, which only this machine can reach");

constexpr Parameter kNames{"--allow-host", Parameter::Kind::Repeated, "NAME",
                           "On loopback, also answer to this name, as behind a proxy"};

constexpr Parameter kMethod = option("--method", "auto|table|search",
                                     "By default, a game is solved into a table if that is quick");
constexpr Parameter kThinkingTime =
    option(kTimeLimit.names, "TIME", "Where a game is searched, for each move; by default 10s");

/// What a word of the command line names.
struct Source {
  std::string name;
  GamePtr game;
  std::unique_ptr<const TableReader> table;  ///< Null for a game that is searched with no book.
  bool is_in_memory = false;

  bool is_searched() const { return !table || table->is_book(); }
};

/// Null if the game is to be searched.
std::unique_ptr<const TableReader> solve_if_small(const Arguments& arguments, const Game& game) {
  const Method method = arguments.parsed(kMethod, parse_method).value_or(Method::Auto);
  if (method == Method::Values) throw UsageError("--method: the page cannot go by values");
  const bool depth = stores_depth(game, /*depth=*/false, /*no_depth=*/false);
  if (method == Method::Search && search::Searcher::can_search(game)) return nullptr;
  std::unique_ptr<const TableReader> table;
  const auto solve = [&](const Resources& resources) {
    table = solve_in_memory(game, {.resources = resources, .depth = depth});
  };
  if (method == Method::Table || !search::Searcher::can_search(game)) {
    supervise(arguments, solve);
  } else if (const double seconds = play::seconds_worth_a_table(game, game.start(), depth);
             seconds > 0) {
    supervise(arguments,
              [&](const Resources& resources) { finishes_within(resources, seconds, solve); });
  }
  return table;
}

Source open_source(const Arguments& arguments, const std::string& word) {
  if (names_game(arguments, word)) {
    const GamePtr game = parse_game(word, read_game_options(arguments));
    return {word, game, solve_if_small(arguments, *game), /*is_in_memory=*/true};
  }
  std::unique_ptr<const TableReader> table =
      open_table(arguments, word, arguments.all(kTables).size());
  GamePtr game = table->game().shared_from_this();
  return {std::filesystem::path(word).stem(), std::move(game), std::move(table)};
}

/// The searches have equal shares of what the tables and the visitors leave. Each counts the
/// process's overhead as its own.
std::size_t memory_for_a_search(const Arguments& arguments, const std::vector<Source>& sources) {
  constexpr std::size_t kForVisitors = std::size_t{4} << 20;
  const std::size_t memory = filled_in(read_resources(arguments)).memory;
  std::size_t taken = overhead(1) + kForVisitors;
  for (const Source& source : sources) {
    if (!source.table) continue;
    taken += suite::cache_for(memory) / sources.size();
    if (source.is_in_memory) taken += source.table->container().bytes();
  }
  const auto searches =
      std::max<std::size_t>(1, std::ranges::count_if(sources, &Source::is_searched));
  return overhead(1) + (memory - std::min(memory, taken)) / searches;
}

int run(const Arguments& arguments) {
  if (!arguments.has(kTables)) throw UsageError("name a table or a game to serve");
  const int port = arguments.number(kPort, 0, UINT16_MAX).value_or(8080);
  const double seconds =
      arguments.parsed(kThinkingTime, parse_seconds).value_or(play::kUsualSeconds);
  std::vector<Source> sources;
  for (const std::string& word : arguments.all(kTables))
    sources.push_back(open_source(arguments, word));
  const std::size_t memory = memory_for_a_search(arguments, sources);
  web::Site site;
  for (Source& source : sources) {
    if (source.is_searched())
      site.add_searched(source.name, source.game, std::move(source.table), seconds, memory);
    else
      site.add(source.name, std::move(source.table));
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
          "Offer tables and games as a JSON API and a page to explore",
          "posdb serve 'hex:5x5' tictactoe --port 8080",
          {kTables, kPort, kHost, kNames, kMethod, kMisere, kGraphFormat, kThreads, kMemory,
           kThinkingTime, kQuiet},
          run};
}

}  // namespace posdb::cli::serve_command
