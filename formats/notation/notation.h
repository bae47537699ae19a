#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/grid.h"
#include "formats/notation/move_names.h"
#include "formats/notation/route_names.h"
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

class Syntax;

/// Reads and writes one game's positions and moves. docs/games.md gives the forms. Thread-safe.
class Notation {
 public:
  /// In bytes. Longer text is refused before it is split.
  static constexpr std::size_t kLongestPosition = std::size_t{1} << 20;

  /// The game must outlive it.
  explicit Notation(const Game& game);

  const Game& game() const { return game_; }
  const GridReader& grid() const { return grid_; }
  const MoveNames& names() const { return names_; }
  /// The names of moves where pieces move.
  RouteNames routes() const { return {game_, names_}; }

  /// Throws InputError if `text` is no position, or could be two.
  ParsedPosition read(std::string_view text) const;
  /// The same, for a caller that has no use for a side to move.
  Position parse(std::string_view text) const { return read(text).position; }

  /// X.O/.X./... or 1,0,4.
  std::string spell(const Position& position) const;
  /// c3; a1-a2 on several cells, or from one to another; c3=B where there is a choice of stone; or
  /// the heaps after the move.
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

  /// Whether a position has a letter for each site, so that `grid` reads it.
  bool has_letters() const;
  /// Whether commas stand within a position or a move, so that they cannot also end one.
  bool has_commas() const;
  /// What a player types to move, as in "Type where to play".
  std::string_view how_to_move() const;

 private:
  const Game& game_;
  const Syntax& syntax_;
  GridReader grid_;
  MoveNames names_;
};

}  // namespace posdb
