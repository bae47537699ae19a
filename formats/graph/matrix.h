#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/graph/graph_builder.h"

namespace posdb {

/// A square table of numbers, which may be an adjacency matrix.
class SquareMatrix {
 public:
  /// Returns false unless these are `size` numbers or truth values, and a row is still missing.
  bool add_row(const std::vector<std::string>& entries, std::size_t size);

  int size() const { return static_cast<int>(rows_.size()); }
  /// Whether it is symmetric or triangular, as that of an undirected graph is.
  bool is_undirected() const;
  /// Whether it is hardly anything else, such as a few edges with their weights.
  bool is_convincing() const;
  bool is_bits() const { return bits_; }

  /// Adds an edge for each entry that is not 0. The vertices must have been declared.
  void add_edges(GraphBuilder& graph, const GraphText& text) const;

 private:
  bool is_symmetric() const;
  bool is_triangular() const;
  bool joins_all() const;

  std::vector<std::vector<float>> rows_;
  bool bits_ = true;
};

}  // namespace posdb
