#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "posdb/error.h"
#include "posdb/outcome.h"
#include "posdb/run_options.h"

namespace posdb {

/// What a table says of itself. Counts are in decimal, since they pass 2^64. A game that is
/// searched stores nothing: its counts are 0, its `start` is Illegal, and its engine is "search".
struct TableInfo {
  std::string game;
  bool misere = false;
  std::string positions;                   ///< The legal ones.
  std::map<Outcome, std::string> classes;  ///< How many have each class.
  std::string from;                        ///< The table holds all that can follow this position.
  Outcome start = Outcome::Illegal;        ///< The class of `from`.
  bool depth = false;                      ///< Whether it holds depths.
  std::vector<std::string> names;          ///< Of the cells, vertices or heaps, in order.
  int columns = 0;                         ///< Both are 0 unless a board is a rectangle.
  int rows = 0;
  std::string engine;
  std::string digest;
  int format_version = 0;
  std::uint64_t bytes = 0;
  /// Positions with at most so many empty cells are answered by search. 0 if all are stored.
  int searched_cells = 0;
  bool whole = false;  ///< Whether it has every legal arrangement, and not just some from `from`.
  bool pieces_move = false;
  std::optional<int> opening{};  ///< In an opening book, the number of moves that it stores.
  bool searches = false;         ///< Whether it is a book or a game, where an answer may take long.
  std::vector<std::map<Outcome, std::string>> by_stones{};  ///< `classes`, from 0 stones up.
  int hand = 0;  ///< The stones of a full hand, or 0 in a game without hands.
};

/// The greatest depth in a table, and a position that has it. The mover may be the loser.
struct LongestWin {
  int depth = 0;
  std::string position;
  Side mover = Side::Left;
};

/// What one side gets by moving first.
struct Turn {
  Result result = Result::Loss;
  /// The moves that keep the result: all of them in a lost position, and none in a finished one.
  std::vector<std::string> best;
  /// The moves of both sides to the end, if the table holds depths or was opened with `depth`, and
  /// the result is no draw.
  std::optional<int> depth;
  std::optional<int> score{};  ///< With depths, in Connect Four: as Table::score.
};

/// What breaks off a call that searches. It then throws Stopped, and what it has proved is kept.
struct SearchLimits {
  std::optional<double> seconds{};  ///< For each call, with any wait for another thread's search.
  std::stop_token stop{};
  std::function<void(const Progress&)> progress{};  ///< As in RunOptions.
};

/// Later versions may add members at the end.
struct TableOptions {
  int threads = 0;         ///< For searches. 0 means all that this process may use.
  std::size_t memory = 0;  ///< In bytes, for all the searches of a table and its copies; likewise.
  bool depth = false;      ///< Whether `turn` is to give depths even if they must be searched.
  SearchLimits limits{};
  // For `of_game` alone.
  bool misere = false;
  std::string graph_format = "auto";
  std::string engine = "auto";  ///< Or "table" or "search".
};

/// A table file, an opening book, or a game with no file. It reads only what queries need, and
/// checks all that it reads: an answer is right, or DamagedFile is thrown. What a book or a game
/// lacks is searched, which may throw Stopped or OutOfMemory. Any number of threads may share a
/// table; their searches take turns. Copies share the file and what has been proved.
///
/// A position is text, such as "X.O/.X./...", "c3 b4" or "1,0,4". One that cannot be read, or that
/// is outside a table made `from` another, throws InputError.
class POSDB_EXPORT Table {
 public:
  /// Throws FileError or DamagedFile.
  explicit Table(const std::filesystem::path& path, const TableOptions& options = {});
  /// For a game such as "connect4:7x6". A small one is solved now, into a table in memory.
  static Table of_game(std::string_view game, const TableOptions& options = {});

  /// A copy with other limits, as in `table.with({.seconds = 2}).result("4453", Side::Left)`.
  Table with(SearchLimits limits) const;

  const TableInfo& info() const;
  /// Nothing if no depths are stored, or there are only draws.
  std::optional<LongestWin> longest() const;

  Outcome outcome(std::string_view position) const;

  // These five are about one side, and search nothing for the other. They throw InputError if the
  // position is illegal.

  Result result(std::string_view position, Side mover) const;
  /// The moves of both sides to the end, or nothing in a draw. It is searched if it is not stored.
  std::optional<int> depth(std::string_view position, Side mover) const;
  /// In Connect Four, that of Pons's solver: 0 for a draw, and more for a sooner win. Throws
  /// InputError in any other game.
  int score(std::string_view position, Side mover) const;
  Turn turn(std::string_view position, Side mover) const;
  /// The move that `posdb play` would make, or nothing if there is none. It hurries to a win, and
  /// otherwise keeps the result and leaves the other side as many ways to go wrong as it can.
  std::optional<std::string> toughest_move(std::string_view position, Side mover) const;

  /// Whose turn it is if Left began: by the moves, if the position is a list of them, and else by
  /// the stones. Throws InputError where those cannot tell.
  Side side_to_move(std::string_view position) const;
  /// The position in its standard spelling.
  std::string spell(std::string_view position) const;
  /// An SVG picture of the position, with the result of every move.
  std::string draw(std::string_view position) const;

  // Batches are several times as fast, and use `threads` threads; 0 means all. In a book or a game,
  // they go through the boards in turn. The boards stand one after another, with 1 for Left, -1 for
  // Right and 0 for an empty cell, and in Amazons 2 for an arrow. In Nim they are heap sizes, and
  // in `colouring:` colours from 1. In Morris, Left's hand and Right's follow the cells.

  std::vector<Outcome> outcomes(std::span<const std::int8_t> boards, int threads = 0) const;
  std::vector<Outcome> outcomes(std::span<const std::int32_t> boards, int threads = 0) const;
  /// What each board's mover gets. Throws InputError if a board is illegal.
  std::vector<Result> results(std::span<const std::int8_t> boards, std::span<const Side> movers,
                              int threads = 0) const;
  /// Whose turn it is on each board, if Left began. Throws InputError where the stones cannot tell.
  std::vector<Side> sides_to_move(std::span<const std::int8_t> boards) const;
  /// For each cell of each board, what the best move there gives that board's mover; nothing where
  /// there is no such move. Not for Nim. Where pieces move, a board of n cells has n * n entries:
  /// the move from cell i to cell j is at i * n + j, and one that puts a stone on i or takes it off
  /// the board is at i * n + i. A move that closes a mill has the result of its best capture.
  std::vector<std::optional<Result>> move_results(std::span<const std::int8_t> boards,
                                                  std::span<const Side> movers,
                                                  int threads = 0) const;

 private:
  friend struct TableAccess;
  struct Parts;

  Table(std::shared_ptr<const Parts> parts, SearchLimits limits);

  std::shared_ptr<const Parts> parts_;
  SearchLimits limits_;
};

}  // namespace posdb
