#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "generator/encoding/board.h"
#include "generator/encoding/cell_set.h"
#include "generator/encoding/outcome.h"
#include "generator/graph/graph.h"

// What a game may declare beyond its rules. Engines, pictures and notations go by these, and never
// by a game's name.

namespace posdb {

/// How players draw the sites. Their rows and columns, if they have any, are in the spec.
struct Geometry {
  enum class Shape : std::uint8_t {
    Cells,     ///< Squares on a board, and otherwise circles.
    Hexagons,  ///< Each row is shifted by half a cell.
    Vertices,  ///< Circles, with a line for each link.
    Holes,     ///< In an upright frame.
  };

  /// On a board with many edges, such as a queen's moves, they would be drawn over each other.
  static Geometry of_graph(const Graph& graph, Board board) {
    const bool crowded = board != Board{} && std::cmp_greater(graph.edge_count(), 2 * graph.size());
    return {crowded ? Shape::Cells : Shape::Vertices, graph};
  }

  Shape shape = Shape::Cells;
  Graph links;  ///< Sites with no board are placed near those that they are linked to.
  bool owned_borders =
      false;  ///< Whether the top and the bottom are Left's, and the sides Right's.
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

}  // namespace posdb
