#pragma once

#include <vector>

namespace posdb {

/// Sets of the vertices 0 to vertices - 1, such as a game's winning lines.
struct Hypergraph {
  int vertices = 0;
  std::vector<std::vector<int>> edges;
};

}  // namespace posdb
