#pragma once

#include <vector>

namespace posdb {

/// The most vertices that a graph may have. Games have the lower limit kMaxSites.
inline constexpr int kMaxVertices = 10'000;

/// A simple undirected graph on the vertices 0 to size() - 1.
class Graph {
 public:
  Graph() = default;
  explicit Graph(int vertices) : neighbours_(vertices) {}

  /// The graph that joins every two vertices of each group. Edges are groups of two.
  static Graph joining(int vertices, const std::vector<std::vector<int>>& groups);

  int size() const { return static_cast<int>(neighbours_.size()); }
  /// In rising order.
  const std::vector<int>& neighbours(int v) const { return neighbours_[v]; }
  int degree(int v) const { return static_cast<int>(neighbours_[v].size()); }
  bool adjacent(int v, int w) const;

  std::size_t edge_count() const;
  /// Each edge once, as {v, w} with v < w, in rising order.
  std::vector<std::vector<int>> edges() const;

  /// The fewest edges from one vertex to each, or -1.
  std::vector<int> distances(int from) const;

  /// Ignores a loop, and an edge that is already there.
  void add_edge(int v, int w);

  bool operator==(const Graph&) const = default;

 private:
  std::vector<std::vector<int>> neighbours_;
};

}  // namespace posdb
