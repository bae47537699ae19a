#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "generator/encoding/board.h"
#include "generator/graph/graph.h"
#include "generator/rule_file/condition.h"

namespace posdb::rule_file {

/// A board, with the way in which its cells lie beside each other.
struct Lattice {
  /// One place of a pattern. With no states, it has to be off the board.
  struct Mark {
    int x;
    int y;
    States states;
    int z = 0;
  };
  using Pattern = std::vector<Mark>;

  Board board;
  bool hexagonal = false;  ///< Whether each row is shifted by half a cell, as in Hex.
  bool wraps = false;      ///< Whether it is a torus, or a cycle.
  /// In place of a board: the lines along which patterns lie. A path or a cycle has one.
  std::vector<std::vector<int>> lines;

  /// For a graph that has no board. Unless it is a path or a cycle, it gets no rows.
  static Lattice along(const Graph& graph);

  bool has_rows() const { return board != Board{} || !lines.empty(); }
  /// The most cells in one line.
  int span() const;

  /// Cells are joined if they share a side.
  Graph graph() const;
  /// Such as "top", or on a hexagon "top left"; or nothing if the board has no such border.
  std::optional<CellSet> border(std::string_view name) const;
  /// For "corners", each cell of a flat board that is on two borders; for "sides", each border
  /// without those. Otherwise none.
  std::vector<CellSet> corners_or_sides(std::string_view name) const;
  /// A pattern in each of its rotations and reflections.
  std::vector<Pattern> turned(Pattern pattern) const;
  /// A row of marks along each line of the board, either way. Squares and cubes have diagonals.
  std::vector<Pattern> along_lines(const Pattern& marks) const;
  /// The patterns at every place where they fit, once each, with the sites in the order of the
  /// marks.
  std::vector<Term> laid(const std::vector<Pattern>& patterns) const;
  /// The same, in rising order.
  std::vector<Term> slid(const std::vector<Pattern>& patterns) const {
    return in_order(laid(patterns));
  }

 private:
  /// Where there are `lines`, z says which.
  std::optional<int> cell_at(int x, int y, int z) const;
  std::optional<Term> placed(const Pattern& pattern, int x, int y, int z) const;
};

}  // namespace posdb::rule_file
