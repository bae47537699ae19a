#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generator/board.h"
#include "generator/graph/graph.h"

namespace posdb {

struct NamedGraph {
  Graph graph;
  std::vector<std::string> names;
  Board board;  ///< 0x0 unless the vertices are a board's cells.

  /// Names the vertices first, first + 1, ...
  static NamedGraph numbered(Graph graph, int first = 0);
};

/// Reads the GRAPH of `col:GRAPH`. Throws InputError.
NamedGraph parse_graph(std::string_view name);

}  // namespace posdb
