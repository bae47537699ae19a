#include "generator/sampling/random_graphs.h"

#include <cassert>

#include "generator/graph/families.h"

namespace posdb::graphs {

Graph random_graph(int vertices, int percent, Random& random) {
  Graph graph(vertices);
  for (int v = 0; v < vertices; ++v) {
    for (int w = 0; w < v; ++w) {
      if (static_cast<int>(random() % 100) < percent) graph.add_edge(v, w);
    }
  }
  return graph;
}

Graph random_tree(int vertices, Random& random) {
  Graph graph(vertices);
  for (int v = 1; v < vertices; ++v) graph.add_edge(v, static_cast<int>(random() % v));
  return graph;
}

Graph random_cubic(int vertices, Random& random) {
  assert(vertices % 2 == 0 && vertices >= 4);
  while (true) {
    Graph graph = cycle(vertices);
    const std::vector<int> order = random_order(vertices, random);
    for (int i = 0; i < vertices; i += 2) graph.add_edge(order[i], order[i + 1]);
    if (2 * graph.edge_count() == 3 * order.size()) return graph;
  }
}

}  // namespace posdb::graphs
