// DIMACS and PACE: `c` comments, one line such as `p edge N M`, and then `e U V` for an edge,
// `a U V WEIGHT` for an arc, or `U V` alone.

#include <fmt/format.h>

#include "formats/graph/readers.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

using Words = std::vector<std::string_view>;

Words words_of(const GraphText::Line& line) { return words(line.text, " \t,;"); }
bool starts(const Words& parts, std::string_view letter) { return to_lower(parts[0]) == letter; }

bool is_problem_line(const Words& parts) {
  if (parts.size() < 3 || !starts(parts, "p")) return false;
  // Three words could also be an edge from p, with its weight.
  return is_among(to_lower(parts[1]), {"edge", "edges", "col", "clq", "graph", "tw"}) ||
         (parts.size() > 3 && !is_digit(parts[1][0]) && all_digits(parts[2]) &&
          all_digits(parts[3]));
}

/// The numbers of vertices and, if it is given, of edges.
std::pair<int, std::optional<int>> problem_size(const Words& parts) {
  const std::string problem = to_lower(parts[1]);
  if (is_among(problem, {"cnf", "wcnf", "sat", "hs", "htd", "aux"}))
    throw InputError(
        fmt::format("a DIMACS or PACE file of the kind {} holds no graph", quote(problem)));
  const auto count = [&](std::size_t i, int most) {
    return parse_size(parts[i], "the number of vertices", 0, most);
  };
  const int first = count(2, kMaxVertices);
  // One-sided crossing minimisation counts the two sides apart.
  if (problem == "ocr" && parts.size() > 4)
    return {first + count(3, kMaxVertices - first), parse_natural(parts[4])};
  return {first, parse_natural(parts.size() > 3 ? parts[3] : "")};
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

NamedGraph read_dimacs(const GraphText& text) {
  std::optional<GraphBuilder> graph;
  std::optional<int> declared;
  int listed = 0;
  for (const GraphText::Line& line : text.lines()) {
    Words parts = words_of(line);
    if (to_upper(parts[0][0]) == 'C' || is_among(to_lower(parts[0]), {"n", "d", "v", "x"}))
      continue;
    text.at(line, [&] {
      if (is_problem_line(parts)) {
        if (graph) throw InputError("a second p line; a file holds one graph");
        const auto [vertices, edges] = problem_size(parts);
        graph.emplace().declare_numbers(vertices, 1);
        declared = edges;
        return;
      }
      if (!graph)
        throw InputError("a DIMACS file needs a line such as 'p edge 5 7' before its edges");
      const bool is_arc = starts(parts, "a");
      if (is_arc || starts(parts, "e")) {
        parts.erase(parts.begin());
      } else if (!all_digits(parts[0])) {
        throw InputError(fmt::format("{} is no line of a DIMACS graph", quote(line.text)));
      }
      if (parts.size() < 2 || parts.size() > (is_arc ? 5 : 3))
        throw InputError("an edge names two vertices, and at most a weight");
      const int v = parse_size(parts[0], "a vertex", 1, graph->size());
      const int w = parse_size(parts[1], "a vertex", 1, graph->size());
      is_arc ? graph->add_arc(v - 1, w - 1) : graph->add_edge(v - 1, w - 1);
      ++listed;
    });
  }
  if (!graph) text.fail("has no line such as 'p edge 5 7'");
  NamedGraph named = graph->finish(text);
  // Files count their edges once, or both ways, or by lines.
  const int edges = static_cast<int>(named.graph.edge_count());
  if (declared && declared != edges && declared != 2 * edges && declared != listed) {
    text.as("DIMACS", [&] {
      text.doubt(fmt::format("the p line promises {} edges, but there are {}; if none is missing",
                             *declared, edges));
    });
  }
  return named;
}

}  // namespace posdb
