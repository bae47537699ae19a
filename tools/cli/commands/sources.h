#pragma once

#include <memory>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"
#include "formats/notation/sgf.h"
#include "formats/table/table_reader.h"
#include "solver/solve.h"
#include "tools/cli/console/command.h"

// The games and tables that commands work on.

namespace posdb::cli {

inline constexpr Parameter kGame =
    operand("GAME",
            "hex:WxH, tictactoe, mnk:W,H,K, lines:FILE, col:GRAPH, "
            "snort:GRAPH, nodekayles:GRAPH, nim:3,4,5, connect4:WxH, y:N, makerbreaker:W,H,K, "
            "notakto:W,H,K, nogo:GRAPH, domineering:WxH, cram:WxH, arckayles:GRAPH, "
            "colouring:K:GRAPH, clobber:WxH, konane:WxH, toads:N, breakthrough:WxH, amazons:WxH, "
            "quixo:N, morris:6, morris:9 or rules:FILE");
inline constexpr Parameter kTable = operand("TABLE", "A table file");
inline constexpr Parameter kGameOrTable =
    operand("GAME_OR_TABLE", "A table file, an opening book, or a game");
inline constexpr Parameter kGameOrExpression = operand(
    "GAME_OR_EXPRESSION", "A game, or an expression such as '{1|0} + *2 - [col:path:3 X..]'");
inline constexpr Parameter kPosition =
    operand("POSITION", "Such as 'X.O/.X./...' or 'b2 a1'; by default, the start",
            Parameter::Kind::Optional);
inline constexpr Parameter kMisere = flag("--misere", "Turn the ending round");
inline const std::string kGraphFormatHelp =
    "For a graph file that reads two ways: " + graph_format_names();
inline const Parameter kGraphFormat = option("--graph-format", "FORMAT", kGraphFormatHelp);
inline constexpr Parameter kSgf =
    option("--sgf", "FILE", "The position is where this record of Hex ends, on its board");
inline constexpr Parameter kDepth = flag("--depth", "Also find the number of moves to the end");
inline constexpr Parameter kJson = flag("--json", "Print JSON");

/// For a command that takes kSgf in its place.
constexpr Parameter unless_sgf(Parameter parameter) {
  parameter.kind = Parameter::Kind::Optional;
  return parameter;
}

GameOptions read_game_options(const Arguments& arguments);
GamePtr read_game(const Arguments& arguments, const Parameter& name = kGame);

/// Whether a word that is a game or an expression is the second.
bool is_expression(const std::string& word);

/// Throws if they give a position, or ask for misère play.
void check_options_suit_expression(const Arguments& arguments);

/// Null if kGameOrExpression is an expression.
GamePtr read_game_unless_expression(const Arguments& arguments);

/// The position that the arguments give, if they do.
std::optional<Position> read_position(const Arguments& arguments, const Game& game,
                                      const Parameter& which = kPosition);

/// What kSgf names, if it was given.
std::optional<GameRecord> read_record(const Arguments& arguments);

/// The game of a record, for a command that was given no other.
GamePtr game_of(const Arguments& arguments, const std::optional<GameRecord>& record);

/// Where the record ends, which must be on the game's board; or else kPosition, if it was given.
std::optional<ParsedPosition> position_of(const Arguments& arguments,
                                          const std::optional<GameRecord>& record,
                                          const Game& game);

/// Whether a word that may be either names a game, and not a table.
bool names_game(const Arguments& arguments, const std::string& word);

/// Its cache keeps to its share of kMemory, as one of so many tables.
std::unique_ptr<TableReader> open_table(const Arguments& arguments, const std::string& path,
                                        std::size_t tables = 1);

/// The same, but it must suit kMisere and kDepth.
std::unique_ptr<TableReader> open_table_as_asked(const Arguments& arguments,
                                                 const std::string& path);

/// A file, or standard input for a dash.
LineReader open_lines(const Arguments& arguments, const std::string& path);

/// Says on standard error which rule an illegal position breaks.
void tell_why_illegal(const Notation& notation, const Position& position);

/// A position, and something that knows its class and those of all that can follow it.
struct PositionSource {
  std::unique_ptr<const TableReader> table;
  std::unique_ptr<Solver> solver;  ///< For a game or a book. It has solved nothing yet.
  Position position;
  std::optional<Side> mover;  ///< If moves were given, which tell it.

  const Oracle& oracle() const { return solver ? solver->oracle() : *table; }
};

/// A solver that looks in a book first.
std::unique_ptr<Solver> solver_for_book(const Arguments& arguments, const TableReader& book,
                                        bool whole_game);

/// Opens the table that kGameOrTable names, and makes a solver for a game or a book.
PositionSource read_position_source(const Arguments& arguments, bool whole_game);

/// Runs `work` as a supervised job that has the solver, or as part of the one that has it already.
void supervise_solver(const Arguments& arguments, Solver& solver,
                      const std::function<void()>& work);
/// The same for any solver that there is, which may then be asked about the position.
void supervise_solver(const Arguments& arguments, Solver* solver, const Position& position,
                      const std::function<void()>& work);

}  // namespace posdb::cli
