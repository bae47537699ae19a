#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/grid.h"
#include "formats/notation/move_names.h"
#include "generator/game/game.h"

namespace posdb {

/// The class of legal positions with this name, in either case.
std::optional<Outcome> class_named(std::string_view text);

/// A position as a user gave it.
struct ParsedPosition {
  Position position;
  std::optional<Side> mover;       ///< A list of moves or a game record tells it, and cells do not.
  std::vector<std::string> turns;  ///< Those of a list of moves, as `play_moves` takes them.
};

/// Reads and writes one game's positions and moves. docs/games.md gives the forms. Thread-safe.
class Notation {
 public:
  /// In bytes. Longer text is refused before it is split.
  static constexpr std::size_t kLongestPosition = std::size_t{1} << 20;

  /// The game must outlive it.
  explicit Notation(const Game& game);

  const Game& game() const { return game_; }
  const GridReader& grid() const { return grid_; }

  /// Throws InputError if `text` is no position, or could be two.
  ParsedPosition read(std::string_view text) const;
  /// The same, for a caller that has no use for a side to move.
  Position parse(std::string_view text) const { return read(text).position; }

  /// X.O/.X./... or 1,0,4.
  std::string spell(const Position& position) const;
  /// c3; a1-a2 on several cells; c3=B where there is a choice of stone; or the heaps after the
  /// move.
  std::string spell(const Position& position, const Move& move) const;

  /// The move of `mover` that `text` names in a legal position. Throws InputError, saying why not.
  Move parse_move(const Position& position, Side mover, std::string_view text) const;

  /// The rule that an illegal position breaks, and the sites that show it.
  std::string why_illegal(const Position& position) const;

  /// The site with this name.
  std::optional<int> site_named(std::string_view name) const { return names_.site_named(name); }

  /// Whether `text` is written as a move on cells is, legal or not.
  bool names_move(std::string_view text) const;
  /// Whether `text` could be some part of a position: cells, heaps, or moves.
  bool could_be_part(std::string_view text) const;

 private:
  bool meant_as_move(std::string_view word) const;
  std::optional<Position> parse_own_spelling(std::string_view text) const;
  ParsedPosition parse_cells_or_moves(std::string_view text) const;
  ParsedPosition parse_nim(std::string_view text) const;
  Position parse_heaps(std::string_view text) const;
  std::string why_not(const Position& position, Side mover, const CellSet& sites) const;

  const Game& game_;
  std::string_view letters_;
  GridReader grid_;
  MoveNames names_;
};

}  // namespace posdb
