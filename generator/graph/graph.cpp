#include "generator/graph/graph.h"

#include <algorithm>
#include <cassert>

namespace posdb {

Graph Graph::joining(int vertices, const std::vector<std::vector<int>>& groups) {
  Graph graph(vertices);
  for (const auto& group : groups) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) graph.add_edge(group[i], group[j]);
    }
  }
  return graph;
}

bool Graph::adjacent(int v, int w) const { return std::ranges::binary_search(neighbours_[v], w); }

std::size_t Graph::edge_count() const {
  std::size_t ends = 0;
  for (const auto& list : neighbours_) ends += list.size();
  return ends / 2;
}

std::vector<std::vector<int>> Graph::edges() const {
  std::vector<std::vector<int>> edges;
  for (int v = 0; v < size(); ++v) {
    for (const int w : neighbours_[v]) {
      if (v < w) edges.push_back({v, w});
    }
  }
  return edges;
}

std::vector<int> Graph::distances(int from) const {
  std::vector<int> steps(size(), -1);
  steps[from] = 0;
  std::vector<int> queue = {from};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int w : neighbours(queue[i])) {
      if (steps[w] < 0) steps[queue.emplace_back(w)] = steps[queue[i]] + 1;
    }
  }
  return steps;
}

void Graph::add_edge(int v, int w) {
  assert(std::min(v, w) >= 0 && std::max(v, w) < size());
  if (v == w || adjacent(v, w)) return;
  neighbours_[v].insert(std::ranges::lower_bound(neighbours_[v], w), w);
  neighbours_[w].insert(std::ranges::lower_bound(neighbours_[w], v), v);
}

}  // namespace posdb
