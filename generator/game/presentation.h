#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "generator/encoding/cell_set.h"
#include "generator/encoding/position.h"
#include "generator/graph/graph.h"

namespace posdb {

/// How players draw the sites. Their rows and columns, if they have any, are in the spec.
struct Geometry {
  enum class Shape : std::uint8_t {
    Cells,     ///< Squares on a board, and otherwise circles.
    Hexagons,  ///< Each row is shifted by half a cell.
    Vertices,  ///< Circles, with a line for each link.
    Holes,     ///< In an upright frame.
  };

  Shape shape = Shape::Cells;
  Graph links;  ///< Sites with no board are placed near those that they are linked to.
  /// Whether the top and the bottom are Left's, and the sides Right's.
  bool owned_borders = false;
  /// Where there is no board, but the sites are named as its cells are: each one's column and row.
  std::vector<std::pair<int, int>> points;
};

/// The rules for a player to read, true of misère play if that is what is played. No part has a
/// full stop.
struct Wording {
  std::string about;
  std::array<std::string, 2> moves;  ///< What Left does, and Right: "places X on an empty cell".
  std::vector<std::string> bans;     ///< "no stone may touch one of its own colour"
  std::vector<std::string> endings;  ///< "who cannot move loses"
};

/// Why a position is illegal or over, and the sites that show it.
struct Reason {
  std::string words;
  CellSet sites;
};

/// How players write, draw and speak of a game. No solver needs it.
struct Presentation {
  std::string letters;         ///< How each state of a cell is written, from the empty one.
  std::string other_alphabet;  ///< Letters that users also write for Left, Right and an empty cell.
  Geometry geometry;
  std::string legend;  ///< A line to print under the board.
  Wording wording;
  bool allows_swap = false;  ///< Whether it is played with the swap rule too.

  /// The rule that an illegal position breaks.
  std::function<Reason(const Position&)> why_illegal = [](const Position&) { return Reason{}; };
  /// What has ended play in a legal position, such as a line; nothing if only moves are wanting.
  std::function<Reason(const Position&)> why_over = [](const Position&) { return Reason{}; };
};

}  // namespace posdb
