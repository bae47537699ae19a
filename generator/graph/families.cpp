#include "generator/graph/families.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace posdb::graphs {
namespace {

template <class Adjacent>
Graph where(int vertices, Adjacent adjacent) {
  Graph graph(vertices);
  for (int v = 0; v < vertices; ++v) {
    for (int w = v + 1; w < vertices; ++w) {
      if (adjacent(v, w)) graph.add_edge(v, w);
    }
  }
  return graph;
}

template <class Adjacent>
Graph by_distance(Board board, Adjacent adjacent) {
  return where(board.cells(), [&](int v, int w) {
    return adjacent(std::abs(board.x(v) - board.x(w)), std::abs(board.y(v) - board.y(w)));
  });
}

}  // namespace

Graph path(int vertices) {
  return where(vertices, [](int v, int w) { return w == v + 1; });
}

Graph cycle(int vertices) {
  return where(vertices, [&](int v, int w) { return w - v == 1 || w - v == vertices - 1; });
}

Graph star(int leaves) {
  return where(leaves + 1, [](int v, int /*w*/) { return v == 0; });
}

Graph complete(int vertices) {
  return where(vertices, [](int /*v*/, int /*w*/) { return true; });
}

Graph grid(Board board) {
  const int height = board.rows_in_layer();
  return where(board.cells(), [&](int v, int w) {
    return std::abs(board.x(v) - board.x(w)) + std::abs(board.y(v) % height - board.y(w) % height) +
               std::abs(board.y(v) / height - board.y(w) / height) ==
           1;
  });
}

Graph hexagons(Board board) {
  return where(board.cells(), [&](int v, int w) {
    const int dx = board.x(v) - board.x(w);
    const int dy = board.y(v) - board.y(w);
    return std::max({std::abs(dx), std::abs(dy), std::abs(dx + dy)}) == 1;
  });
}

Graph torus(Board board) {
  return by_distance(board, [&](int dx, int dy) {
    return std::min(dx, board.columns - dx) + std::min(dy, board.rows - dy) == 1;
  });
}

Graph wheel(int rim) {
  return where(rim + 1, [&](int v, int w) { return v == 0 || w - v == 1 || w - v == rim - 1; });
}

Graph cube(int dimensions) {
  return where(1 << dimensions,
               [](int v, int w) { return std::has_single_bit(static_cast<unsigned>(v ^ w)); });
}

Graph bipartite(int a, int b) {
  return where(a + b, [&](int v, int w) { return v < a && w >= a; });
}

Graph queens(Board board) {
  return by_distance(board, [](int dx, int dy) { return dx == 0 || dy == 0 || dx == dy; });
}

Graph generalised_petersen(int n, int k) {
  Graph graph(2 * n);
  for (int i = 0; i < n; ++i) {
    graph.add_edge(i, (i + 1) % n);
    graph.add_edge(i, n + i);
    graph.add_edge(n + i, n + (i + k) % n);
  }
  return graph;
}

}  // namespace posdb::graphs
