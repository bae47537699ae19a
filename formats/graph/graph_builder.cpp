#include "formats/graph/graph_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/text/strings.h"

namespace posdb {

int GraphBuilder::mention(const std::string& id) {
  if (const auto known = vertices_.find(id); known != vertices_.end()) return known->second;
  if (id.empty()) throw InputError("a vertex has no name");
  if (!is_text(id)) throw InputError(quote(id) + " has a control character, so it is no name");
  if (size() == kMaxVertices)
    throw InputError(fmt::format("there are more vertices than the limit of {}", kMaxVertices));
  ids_.push_back(id);
  labels_.emplace_back();
  return vertices_[id] = size() - 1;
}

int GraphBuilder::declare(const std::string& id, std::string label) {
  if (vertices_.contains(id)) throw InputError(fmt::format("vertex {} comes twice", quote(id)));
  declared_ = true;
  const int vertex = mention(id);
  labels_[vertex] = std::move(label);
  return vertex;
}

void GraphBuilder::declare_numbers(int count, int first) {
  for (int v = first; v < first + count; ++v) declare(std::to_string(v));
}

int GraphBuilder::find(const std::string& id) const {
  const auto known = vertices_.find(id);
  if (known == vertices_.end())
    throw InputError(fmt::format("{} is not among the file's vertices", quote(id)));
  return known->second;
}

void GraphBuilder::add_edge(int v, int w) {
  looped_ |= v == w;
  edges_.emplace_back(v, w);
}

void GraphBuilder::add_arc(int v, int w) {
  add_edge(v, w);
  arcs_.emplace_back(v, w);
}

bool GraphBuilder::arcs_are_paired() {
  std::ranges::sort(arcs_);
  return std::ranges::all_of(arcs_, [&](const auto& arc) {
    return std::ranges::binary_search(arcs_, std::pair(arc.second, arc.first));
  });
}

bool GraphBuilder::is_mutual() { return !looped_ && arcs_are_paired(); }

NamedGraph GraphBuilder::finish(const GraphText& text) {
  if (looped_) text.warn("loops are ignored");
  if (!arcs_are_paired()) text.warn("the graph is directed, and each arc is taken for an edge");
  const bool labelled =
      std::ranges::all_of(labels_, [](const auto& one) { return !one.empty() && is_text(one); }) &&
      std::set(labels_.begin(), labels_.end()).size() == labels_.size();
  NameList list(kMaxVertices);
  if (by_name_) {
    for (const std::string& name : std::set(ids_.begin(), ids_.end())) list.add(name);
  }
  std::vector<std::vector<int>> places(1);
  for (const std::string& name : labelled ? labels_ : ids_) places[0].push_back(list.add(name));
  // Where vertices are declared, a gap or a likeness among their names is no slip.
  std::vector<std::string> names = list.finish(places, [&](const std::string& what) {
    if (!declared_) text.warn(what);
  });
  Graph graph(size());
  for (const auto& [v, w] : edges_) graph.add_edge(places[0][v], places[0][w]);
  return {std::move(graph), std::move(names)};
}

NamedGraph GraphBuilder::finish_edge_list(const GraphText& text) {
  if (declared_ || ids_.empty() || !std::ranges::all_of(ids_, all_digits)) return finish(text);
  std::set<int> numbers;
  for (const std::string& id : ids_) numbers.insert(*parse_natural(id));
  const auto gap = std::ranges::adjacent_find(numbers, [](int v, int w) { return w - v > 1; });
  // Numbers such as 10, 20 and 30 are only names.
  if (gap != numbers.end() && *numbers.begin() <= size() && *numbers.rbegin() <= kMaxVertices) {
    text.doubt(fmt::format(
        "the numbers skip {}, which may be a vertex with no edge; if so, give each such vertex a "
        "line of its own; if not",
        *gap + 1));
  }
  return finish(text);
}

}  // namespace posdb
