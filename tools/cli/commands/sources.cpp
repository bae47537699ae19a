#include "tools/cli/commands/sources.h"

#include <fmt/format.h>

#include <boost/scope_exit.hpp>
#include <filesystem>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/text/strings.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"
#include "tools/suite/selection.h"

namespace posdb::cli {
namespace {

bool is_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

std::optional<ParsedPosition> parse_argument(const Arguments& arguments, const Game& game,
                                             const Parameter& which) {
  if (!arguments.has(which)) return std::nullopt;
  try {
    return Notation(game).read(arguments[which]);
  } catch (const InputError& error) {
    throw InputError(fmt::format("position {}: {}", quote(arguments[which]), error.what()));
  }
}

}  // namespace

GameOptions read_game_options(const Arguments& arguments) {
  return {
      .misere = arguments.has(kMisere),
      .graph_format =
          arguments.parsed(kGraphFormat, parse_graph_format).value_or(GraphFormat::Auto),
      .warn = [](const std::string& text) { tell("warning: " + text); },
      .registry = &arguments.registry(),
      .note =
          [quiet = arguments.has(kQuiet)](const std::string& text) {
            if (!quiet) tell(text);
          },
      .reading = [&files = arguments.files()](const std::string& path) { files.add_input(path); }};
}

GamePtr read_game(const Arguments& arguments, const Parameter& name) {
  const std::string& word = arguments[name];
  if (word.ends_with(".posdb") && !names_game(arguments, word))
    throw InputError(quote(word) + " names a table file, not a game; posdb query reads tables");
  return parse_game(word, read_game_options(arguments));
}

bool is_expression(const std::string& word) {
  // No expression starts with a word, but for its ups and its tinies.
  const std::string text = to_lower(word);
  return is_among(trim(text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz")), "v"),
                  {"", "tiny", "miny"});
}

void check_options_suit_expression(const Arguments& arguments) {
  if (arguments.has(kPosition))
    throw UsageError("an expression takes no position; put the whole of it in quotes");
  if (arguments.has(kMisere))
    throw InputError("the theory of sums and values does not hold in misère play");
}

GamePtr read_game_unless_expression(const Arguments& arguments) {
  if (!is_expression(arguments[kGameOrExpression])) return read_game(arguments, kGameOrExpression);
  check_options_suit_expression(arguments);
  return nullptr;
}

std::optional<Position> read_position(const Arguments& arguments, const Game& game,
                                      const Parameter& which) {
  const std::optional<ParsedPosition> given = parse_argument(arguments, game, which);
  return given ? std::optional(given->position) : std::nullopt;
}

std::optional<GameRecord> read_record(const Arguments& arguments) {
  if (!arguments.has(kSgf)) return std::nullopt;
  arguments.exclude(kSgf, kPosition);
  LineReader in = open_lines(arguments, arguments[kSgf]);
  return read_sgf(in);
}

GamePtr game_of(const Arguments& arguments, const std::optional<GameRecord>& record) {
  if (!record) throw UsageError("name a game, or give --sgf FILE");
  return parse_game(record->game(), read_game_options(arguments));
}

std::optional<ParsedPosition> position_of(const Arguments& arguments,
                                          const std::optional<GameRecord>& record,
                                          const Game& game) {
  if (!record) return parse_argument(arguments, game, kPosition);
  if (!record->is_of(game.spec())) {
    throw InputError(fmt::format("{}: is a game of {}, not of {}", arguments[kSgf], record->game(),
                                 game.spec().name));
  }
  return ParsedPosition{record->position, record->mover};
}

bool names_game(const Arguments& arguments, const std::string& word) {
  return !is_file(word) &&
         (looks_like_game(word, arguments.registry()) || word.find(':') != std::string::npos);
}

std::unique_ptr<TableReader> open_table(const Arguments& arguments, const std::string& path,
                                        std::size_t tables) {
  if (looks_like_game(path, arguments.registry()) && !is_file(path)) {
    throw InputError(fmt::format(
        "{} is a game, not a table file; use posdb solve, or posdb generate first", quote(path)));
  }
  arguments.files().add_input(path);
  const std::size_t memory = read_resources(arguments).memory;
  const std::size_t cache_bytes =
      memory == 0 ? ReadOptions().cache_bytes : suite::cache_for(memory) / tables;
  return std::make_unique<TableReader>(
      disk(), path, ReadOptions{.cache_bytes = cache_bytes, .make_game = [&](const GameSpec& spec) {
                                  return arguments.registry().make(spec, Origin::Table);
                                }});
}

std::unique_ptr<TableReader> open_table_as_asked(const Arguments& arguments,
                                                 const std::string& path) {
  std::unique_ptr<TableReader> table = open_table(arguments, path);
  if (arguments.has(kMisere) && !table->game().spec().misere)
    throw InputError(
        fmt::format("{}: holds normal play; for --misere, generate a table with it", path));
  if (arguments.has(kDepth) && !table->has_depths() && !table->is_book())
    throw InputError(
        fmt::format("{}: holds no depths; for --depth, generate a table with it", path));
  return table;
}

LineReader open_lines(const Arguments& arguments, const std::string& path) {
  if (path == "-") return LineReader::from_standard_input();
  arguments.files().add_input(path);
  return LineReader::from_file(path);
}

void tell_why_illegal(const Notation& notation, const Position& position) {
  tell(fmt::format("{} is illegal: {}", notation.spell(position), notation.why_illegal(position)));
}

std::unique_ptr<Solver> solver_for_book(const Arguments& arguments, const TableReader& book,
                                        bool whole_game) {
  return std::make_unique<Solver>(
      book.game().shared_from_this(),
      Solver::Options{.depth = book.has_depths() || arguments.has(kDepth),
                      .whole_game = whole_game,
                      .resources = read_resources(arguments),
                      .book = &book});
}

PositionSource read_position_source(const Arguments& arguments, bool whole_game) {
  const std::optional<GameRecord> record = read_record(arguments);
  if (!arguments.has(kGameOrTable) || names_game(arguments, arguments[kGameOrTable])) {
    const GamePtr game = arguments.has(kGameOrTable) ? read_game(arguments, kGameOrTable)
                                                     : game_of(arguments, record);
    ParsedPosition given =
        position_of(arguments, record, *game).value_or(ParsedPosition{game->start()});
    return {nullptr,
            std::make_unique<Solver>(game, Solver::Options{.depth = arguments.has(kDepth),
                                                           .whole_game = whole_game,
                                                           .resources = read_resources(arguments)}),
            std::move(given.position), given.mover};
  }
  std::unique_ptr<TableReader> table = open_table_as_asked(arguments, arguments[kGameOrTable]);
  ParsedPosition given =
      position_of(arguments, record, table->game()).value_or(ParsedPosition{table->header().root});
  std::unique_ptr<Solver> solver =
      table->is_book() ? solver_for_book(arguments, *table, whole_game) : nullptr;
  if (!solver) table->check(given.position);
  return {std::move(table), std::move(solver), std::move(given.position), given.mover};
}

void supervise_solver(const Arguments& arguments, Solver& solver,
                      const std::function<void()>& work) {
  if (const JobControl* const running = solver.options().resources.control) {
    running->check();
    return work();
  }
  const auto job = [&](const Resources& resources) {
    solver.options().resources = resources;
    BOOST_SCOPE_EXIT_ALL(&) { solver.options().resources.control = nullptr; };
    work();
  };
  supervise(arguments, job,
            solver.options().checkpoints == nullptr ? Stopping::Soon : Stopping::SavesFirst);
}

void supervise_solver(const Arguments& arguments, Solver* solver, const Position& position,
                      const std::function<void()>& work) {
  if (solver == nullptr) return work();
  supervise_solver(arguments, *solver, [&] {
    solver->prepare(position);
    work();
  });
}

}  // namespace posdb::cli
