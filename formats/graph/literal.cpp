// Graphs as Python, SageMath and Mathematica print them: a list of edges, a matrix, a dictionary of
// neighbours, or the vertices and then the edges.

#include <algorithm>

#include "formats/graph/literal_syntax.h"
#include "formats/graph/matrix.h"
#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

bool is_drawn_edge(const Literal& value) { return value.kind == '-' || value.kind == '>'; }
bool is_literal_list(const Literal& value) { return value.kind != 0 && !is_drawn_edge(value); }
bool has_key(const Literal& value) { return !value.key.empty(); }

/// A third item is a label or a weight. Three plain numbers are so only in a tuple.
bool is_literal_edge(const Literal& value) {
  if (std::ranges::any_of(value.items, has_key)) return false;
  return value.items.size() == 2 ||
         (value.items.size() == 3 &&
          (value.kind == '(' || value.items[2].kind == '{' || !all_digits(value.items[2].text)));
}

std::optional<SquareMatrix> literal_matrix(const Literal& list) {
  SquareMatrix matrix;
  for (const Literal& row : list.items) {
    std::vector<std::string> entries;
    entries.reserve(row.items.size());
    for (const Literal& entry : row.items) entries.emplace_back(entry.text);
    if (is_drawn_edge(row) || !matrix.add_row(entries, list.items.size())) return std::nullopt;
  }
  return matrix;
}

/// The list may hold the neighbours of each vertex in turn, as igraph's get_adjlist does.
std::optional<GraphBuilder> neighbours_in_turn(const Literal& list, int first) {
  if (std::ssize(list.items) > kMaxVertices) return std::nullopt;
  GraphBuilder graph;
  graph.declare_numbers(static_cast<int>(list.items.size()), first);
  for (int v = 0; v < graph.size(); ++v) {
    if (list.items[v].kind != '[' && list.items[v].kind != '{') return std::nullopt;
    for (const Literal& neighbour : list.items[v].items) {
      const int w = parse_natural(neighbour.text).value_or(-1) - first;
      if (w < 0 || w >= graph.size()) return std::nullopt;
      graph.add_arc(v, w);
    }
  }
  return graph.is_mutual() ? std::optional(graph) : std::nullopt;
}

void add_literal_edges(GraphBuilder& graph, const Literal& list) {
  for (const Literal& edge : list.items) {
    if (!is_literal_edge(edge)) throw InputError(quote(edge.text) + " is not an edge");
    const int v = graph.mention(std::string(edge.items[0].text));
    const int w = graph.mention(std::string(edge.items[1].text));
    edge.kind == '>' ? graph.add_arc(v, w) : graph.add_edge(v, w);
  }
}

GraphBuilder dictionary_graph(const Literal& dictionary) {
  GraphBuilder graph;
  for (const Literal& entry : dictionary.items) {
    if (!has_key(entry) || !is_literal_list(entry) ||
        is_among(entry.key, {"nodes", "vertices", "edges", "links", "elements", "adjacency"}))
      throw InputError("a dictionary must give each vertex a list of its neighbours");
    graph.declare(std::string(entry.key));
  }
  const int keys = graph.size();
  for (int v = 0; v < keys; ++v) {
    for (const Literal& item : dictionary.items[v].items) {
      // A tuple that is no key may be a neighbour with its weight.
      const std::string name(has_key(item) ? item.key : item.text);
      graph.add_edge(v, item.kind == 0 || has_key(item) ? graph.mention(name) : graph.find(name));
    }
  }
  return graph;
}

GraphBuilder literal_graph(const Literal& top, const GraphText& text) {
  const Literal* list = &top;
  const auto wraps = [&](const Literal& outer) {
    if (&outer != &top && outer.text[0] == outer.kind) return false;  // A list of one edge.
    if (outer.items.size() != 1 || has_key(outer.items[0]) || !is_literal_list(outer.items[0]))
      return false;
    const Literal& inner = outer.items[0];
    return !is_literal_edge(inner) || (inner.kind != '(' && inner.items[0].kind != 0) ||
           outer.text.starts_with("Graph");
  };
  while (wraps(*list)) list = list->items.data();
  const std::vector<Literal>& items = list->items;
  if (items.empty()) throw InputError("it is empty");
  if (has_key(items[0])) return dictionary_graph(*list);

  GraphBuilder graph;
  if (items.size() == 2 && !items[1].items.empty() && is_literal_list(items[0]) &&
      (std::ranges::all_of(items[1].items, is_drawn_edge) || list->text.starts_with("Graph"))) {
    for (const Literal& vertex : items[0].items) graph.declare(std::string(vertex.text));
    add_literal_edges(graph, items[1]);
    return graph;
  }
  if (const auto matrix = literal_matrix(*list);
      matrix && (matrix->is_convincing() || (matrix->is_bits() && matrix->size() > 2))) {
    if (!matrix->is_undirected()) throw InputError("the matrix is not symmetric");
    graph.declare_numbers(matrix->size(), 0);
    matrix->add_edges(graph, text);
    return graph;
  }
  for (const int first : {0, 1}) {
    const auto lists = neighbours_in_turn(*list, first);
    if (!lists) continue;
    // A triangle is the same either way.
    if (items.size() > 3 && std::ranges::all_of(items, is_literal_edge))
      throw InputError(
          "these may be edges, or each vertex's neighbours; write one edge on each line, with no "
          "brackets");
    return *lists;
  }
  add_literal_edges(graph, *list);
  return graph;
}

/// How many tuples a line has, with commas between. None for two names, as in `(0, 0) (0, 1)`.
std::size_t tuples_in_series(const GraphText::Line& line) {
  try {
    std::deque<std::string> strings;
    const Literal top = parse_literals(line.text, strings);
    const auto is_tuple = [](const Literal& item) { return item.kind == '('; };
    return std::ranges::all_of(top.items, is_tuple) ? top.items.size() : 0;
  } catch (const InputError&) {
    return 0;
  }
}

}  // namespace

bool looks_like_literal(const GraphText& text) {
  const std::string_view first = text.lines()[0].text;
  const std::size_t bracket = first.find_first_of("([{");
  if (bracket == std::string_view::npos) return false;
  if (bracket > 0) return is_literal_wrapper(first.substr(0, bracket));
  if (first[0] != '(') return true;
  // Two on each of several lines are the ends of edges, with a comma between.
  const auto& lines = text.lines();
  return std::ranges::all_of(lines, [](const auto& line) { return tuples_in_series(line) > 0; }) &&
         (lines.size() == 1 || tuples_in_series(lines[0]) != 2 || first.ends_with(','));
}

NamedGraph read_literal(const GraphText& text) {
  std::string joined;
  joined.reserve(text.document().size());
  for (const GraphText::Line& line : text.lines()) joined.append(line.text).push_back('\n');
  return text.as("a list in brackets", [&] {
    std::deque<std::string> strings;
    return literal_graph(parse_literals(joined, strings), text).finish_edge_list(text);
  });
}

}  // namespace posdb
