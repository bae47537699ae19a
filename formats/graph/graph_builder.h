#pragma once

#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/graph/graph_file.h"
#include "formats/graph/graph_text.h"

namespace posdb {

/// Collects the vertices and edges that a reader finds. Each call may throw InputError.
class GraphBuilder {
 public:
  /// The vertex with this id, which is made if it is new.
  int mention(const std::string& id);
  /// A new vertex. The labels become the names, if every vertex has one of its own.
  int declare(const std::string& id, std::string label = "");
  /// Declares the vertices first, first + 1, ...
  void declare_numbers(int count, int first);
  /// Says that the file lists its lone vertices too, so that none is missing.
  void declare_all() { declared_ = true; }
  /// In place of the order of first mention.
  void order_by_name() { by_name_ = true; }
  void label(int vertex, std::string label) { labels_[vertex] = std::move(label); }
  /// The vertex that was declared with this id.
  int find(const std::string& id) const;
  int size() const { return static_cast<int>(ids_.size()); }

  void add_edge(int v, int w);
  /// An edge, with a warning at the end unless every arc has its reverse.
  void add_arc(int v, int w);
  /// Whether there is no loop, and every arc has its reverse.
  bool is_mutual();

  /// Puts the vertices in the order of a NameList, and warns of what was left out.
  NamedGraph finish(const GraphText& text);
  /// The same for a list of edges, which may have left out numbered vertices that have none.
  NamedGraph finish_edge_list(const GraphText& text);

 private:
  bool arcs_are_paired();

  std::vector<std::string> ids_;
  std::vector<std::string> labels_;
  std::unordered_map<std::string, int> vertices_;
  std::vector<std::pair<int, int>> edges_;
  std::vector<std::pair<int, int>> arcs_;
  bool declared_ = false;
  bool by_name_ = false;
  bool looped_ = false;
};

}  // namespace posdb
