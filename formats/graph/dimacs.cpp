// The DIMACS colouring format: `c` comments, one `p edge N M` line, and `e U V` lines.

#include <fmt/format.h>

#include <algorithm>

#include "formats/graph/graph_text.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(const GraphText::Line& line) { return words(line.text, " \t,;"); }
bool starts(const Words& parts, std::string_view letter) { return to_lower(parts[0]) == letter; }

bool is_problem_line(const Words& parts) {
  return parts.size() >= 3 && starts(parts, "p") &&
         is_among(to_lower(parts[1]), {"edge", "edges", "col", "clq", "graph", "tw"});
}

}  // namespace

bool looks_like_dimacs(const GraphText& text) {
  const auto is_edge_line = [](const Words& parts) {
    return parts.size() == 3 && starts(parts, "e") && all_digits(parts[1]) && all_digits(parts[2]);
  };
  // Edge lines with no `p` line are a broken DIMACS file, not weighted edges from a vertex e.
  bool only_edges_and_comments = true;
  bool any_edge = false;
  for (const GraphText::Line& line : text.lines()) {
    const Words parts = words_of(line);
    if (is_problem_line(parts)) return true;
    any_edge |= is_edge_line(parts);
    only_edges_and_comments &= is_edge_line(parts) || starts(parts, "c") || starts(parts, "p");
  }
  return any_edge && only_edges_and_comments;
}

NamedGraph read_dimacs(GraphText& text) {
  std::optional<Graph> graph;
  std::optional<int> declared;
  int listed = 0;
  for (const GraphText::Line& line : text.lines()) {
    Words parts = words_of(line);
    if (to_upper(parts[0][0]) == 'C' || starts(parts, "n")) continue;
    text.at(line, [&] {
      if (is_problem_line(parts)) {
        if (graph) throw InputError("a second p line; a file holds one graph");
        graph.emplace(parse_size(parts[2], "the number of vertices", 0, kMaxVertices));
        declared = parse_natural(parts.size() > 3 ? parts[3] : "");
        return;
      }
      if (!graph)
        throw InputError("a DIMACS file needs a line such as 'p edge 5 7' before its edges");
      if (starts(parts, "e")) {
        parts.erase(parts.begin());
      } else if (!all_digits(parts[0])) {
        throw InputError(fmt::format("{} is no line of a DIMACS graph", quote(line.text)));
      }
      if (parts.size() < 2 || parts.size() > 3)
        throw InputError("an edge names two vertices, and at most a weight");
      const int v = parse_size(parts[0], "a vertex", 1, graph->size());
      const int w = parse_size(parts[1], "a vertex", 1, graph->size());
      if (v == w) text.note_loop(line);
      graph->add_edge(v - 1, w - 1);
      ++listed;
    });
  }
  if (!graph) text.fail("has no line such as 'p edge 5 7'");
  // Files count their edges once, or both ways, or by lines.
  const int edges = static_cast<int>(graph->edge_count());
  if (declared && declared != edges && declared != 2 * edges && declared != listed) {
    text.warn(fmt::format("the p line promises {} edges, but there are {}", *declared, edges));
  }
  return NamedGraph::numbered(std::move(*graph), 1);
}

}  // namespace posdb
