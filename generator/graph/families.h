#pragma once

#include "generator/encoding/board.h"
#include "generator/graph/graph.h"

namespace posdb::graphs {

Graph path(int vertices);
Graph cycle(int vertices);
/// The centre is vertex 0.
Graph star(int leaves);
Graph complete(int vertices);
/// The hub is vertex 0.
Graph wheel(int rim);
/// Vertices are joined where their numbers differ in one bit.
Graph cube(int dimensions);
/// Each of the first `a` vertices is joined to each of the other `b`.
Graph bipartite(int a, int b);
/// It may have layers.
Graph grid(Board board);
/// Each row is shifted by half a cell.
Graph hexagons(Board board);
Graph torus(Board board);
/// Cells are joined where a queen moves.
Graph queens(Board board);
/// The cycle 0 to n - 1; then n + i is joined to i, and to n + (i + k) mod n.
Graph generalised_petersen(int n, int k);

}  // namespace posdb::graphs
