#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "generator/encoding/position.h"
#include "generator/graph/graph.h"
#include "generator/graph/hypergraph.h"

namespace posdb {

/// Says that players take any empty cell until one has a chain between their two borders, and that
/// on a full board just one of them has.
struct Crossing {
  Graph touching;
  std::array<std::array<std::vector<int>, 2>, 2> borders;  ///< For Left, and for Right.
};

/// Whom a stone keeps off the vertices beside it.
struct Exclusion {
  bool owner = false;
  bool opponent = false;
  bool sides_differ = false;  ///< Whether some vertices are for one side only.

  constexpr bool bars(Side stone, Side player) const { return stone == player ? owner : opponent; }
  constexpr bool impartial() const { return owner && opponent && !sides_differ; }
};

/// Says that a move takes a vertex and bars its neighbours, and nothing else. A position then falls
/// into regions, and has a value.
struct Conflicts {
  Graph graph;
  Exclusion exclusion;
};

/// What follows from a game's rules and makes some solver quick. Solvers go by this, and never by a
/// game's name. The defaults promise nothing.
struct Structure {
  /// Whether the sides have the same moves, and the same endings.
  bool impartial = false;
  bool can_be_drawn = true;
  /// Whether a move can take a stone away, or play starts with stones. The stones then tell neither
  /// whose turn it is nor how long play has lasted.
  bool pieces_move = false;
  /// Whether a position may come again. Endless play is a draw.
  bool can_repeat = false;
  /// Whether who cannot move loses, in normal play, and nothing else ends the game. Positions then
  /// have values.
  bool last_move_wins = false;
  /// Whether, besides, a move is allowed wherever its sites are empty, as with dominoes.
  bool only_overlaps_bar = false;
  /// Whether a stone has to rest on the last row, or on another.
  bool has_gravity = false;

  /// If players place their stones until one holds a line: the lines.
  std::optional<Hypergraph> lines;
  std::optional<Crossing> crossing;
  std::optional<Conflicts> conflicts;
  /// The value of a position, where a theorem gives it. It may be null.
  std::function<int(const Position&)> nimber;
  /// Where play can repeat: a weight for each state, such that no move lowers the sum over the
  /// sites. A move that raises it, such as a capture, can never be taken back; nor can one
  /// from a hand.
  std::vector<int> progress;
  /// Positions with the same key are the same game.
  std::function<std::vector<int>(const Position&)> symmetry_key;

  /// The lines, if a stone may go on any empty cell.
  const Hypergraph* winning_lines() const { return lines && !has_gravity ? &*lines : nullptr; }
  const Hypergraph* falling_lines() const { return lines && has_gravity ? &*lines : nullptr; }
};

}  // namespace posdb
