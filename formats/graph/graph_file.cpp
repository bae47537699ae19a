#include "formats/graph/graph_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "formats/graph/graph6.h"
#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Without the quotes and escapes with which Python prints it. No quote is part of graph6.
std::string bare_graph6(const GraphText::Line& line) {
  std::string_view text = line.text;
  if (text.starts_with("b'")) text.remove_prefix(1);
  if (text.size() < 3 || text.find_first_of("'\"") != 0 || text.back() != text[0]) return line.text;
  const std::string inner(text.substr(1, text.size() - 2));
  std::string bare = boost::replace_all_copy(inner, "\\\\", "\\");
  if (line.text[0] == 'b' && bare.ends_with("\\n")) bare.resize(bare.size() - 2);
  return is_graph6(inner) ? inner : bare;
}

NamedGraph read_graph6(const GraphText& text) {
  const auto& lines = text.lines();
  const auto parse = [&](const GraphText::Line& line) {
    return text.at(line, [&] {
      return parse_graph6(bare_graph6(line),
                          [&](const std::string& what) { text.warn(line, what); });
    });
  };
  Graph graph = parse(lines[0]);
  if (lines.size() > 1) {
    parse(lines[1]);
    text.fail(fmt::format("holds {} graphs, and a game needs one; for many, use posdb sweep",
                          lines.size()));
  }
  return NamedGraph::numbered(std::move(graph));
}

bool holds_whole_graph6(const GraphText& text) {
  return std::ranges::all_of(text.lines(), is_graph6, bare_graph6);
}

/// `a|b` has only graph6's characters too, but never the right length.
bool holds_broken_graph6(const GraphText& text) {
  const std::string& first = text.lines()[0].text;
  const bool one_bar = first.size() > 2 && first[0] >= 'a' && first.size() < 64 &&
                       std::ranges::count(first, '|') == 1;
  return !one_bar && std::ranges::all_of(text.lines(), looks_like_graph6, &GraphText::Line::text);
}

struct GraphReader {
  GraphFormat format;
  std::string_view setting;
  std::string_view title;
  bool (*suits)(const GraphText&);  ///< Null if nothing marks the format.
  NamedGraph (*read)(const GraphText&);
};

/// In the order in which they are tried: first those that name themselves, then those that only
/// their shape gives away. A format that has two signs comes twice.
constexpr auto kGraphReaders = std::to_array<GraphReader>({
    {GraphFormat::Lgl, "lgl", "LGL", is_named_lgl, read_lgl},
    {GraphFormat::MatrixMarket, "mtx", "Matrix Market", looks_like_matrix_market,
     read_matrix_market},
    {GraphFormat::GraphMl, "graphml", "GraphML", looks_like_graphml, read_graphml},
    {GraphFormat::Dot, "dot", "DOT", looks_like_dot, read_dot},
    {GraphFormat::Gml, "gml", "GML", looks_like_gml, read_gml},
    {GraphFormat::Pajek, "pajek", "Pajek", looks_like_pajek, read_pajek},
    {GraphFormat::Konect, "konect", "KONECT", looks_like_konect, read_konect},
    {GraphFormat::NodeLink, "json", "node-link JSON", looks_like_node_link, read_node_link},
    {GraphFormat::Graph6, "graph6", "graph6", holds_whole_graph6, read_graph6},
    {GraphFormat::Dimacs, "dimacs", "DIMACS", looks_like_dimacs, read_dimacs},
    {GraphFormat::AdjacencyList, "adjlist", "adjacency list", looks_like_multiline_list,
     read_adjacency_list},
    {GraphFormat::Tgf, "tgf", "TGF", looks_like_tgf, read_tgf},
    {GraphFormat::Lgl, "lgl", "LGL", looks_like_lgl, read_lgl},
    {GraphFormat::Graph6, "sparse6", "graph6", holds_broken_graph6, read_graph6},
    {GraphFormat::Matrix, "matrix", "adjacency matrix", looks_like_matrix, read_matrix},
    {GraphFormat::Literal, "literal", "list in brackets", looks_like_literal, read_literal},
    {GraphFormat::Links, "links", "list of links", looks_like_links, read_links},
    {GraphFormat::Metis, "metis", "METIS", looks_like_metis, read_metis},
    {GraphFormat::AdjacencyList, "adjlist", "adjacency list", looks_like_adjacency_list,
     read_adjacency_list},
    {GraphFormat::CountedEdges, "counted", "edge list under counts", nullptr, read_counted_edges},
    {GraphFormat::Edges, "edges", "edge list", nullptr, read_edge_list},
});

const GraphReader& reader_of(GraphFormat format) {
  return *std::ranges::find(kGraphReaders, format, &GraphReader::format);
}

const GraphReader& detect_reader(const GraphText& text) {
  refuse_foreign_format(text);
  for (const GraphReader& reader : kGraphReaders) {
    if (reader.suits != nullptr && reader.suits(text)) return reader;
  }
  return reader_of(GraphFormat::Edges);
}

}  // namespace

NamedGraph NamedGraph::numbered(Graph graph, int first) {
  std::vector<std::string> names(graph.size());
  for (std::string& name : names) name = std::to_string(first++);
  return {std::move(graph), std::move(names), {}};
}

std::string graph_format_names() {
  std::set<std::string_view> names;
  for (const GraphReader& reader : kGraphReaders) names.insert(reader.setting);
  return fmt::format("auto, {}", fmt::join(names, ", "));
}

GraphFormat parse_graph_format(std::string_view name) {
  const std::string word = to_lower(name);
  if (word == "auto") return GraphFormat::Auto;
  if (word == "edgelist") return GraphFormat::Edges;
  for (const GraphReader& reader : kGraphReaders) {
    if (word == reader.setting) return reader.format;
  }
  throw InputError(fmt::format("{} is not one of {}", quote(name), graph_format_names()));
}

NamedGraph read_graph(LineReader& in, GraphFormat format, const Warn& warn) {
  GraphText text(in, warn);
  const GraphReader& reader = format == GraphFormat::Auto ? detect_reader(text) : reader_of(format);
  if (format == GraphFormat::Auto) text.assume(reader.setting);
  NamedGraph named = reader.read(text);
  const bool sparse =
      reader.format == GraphFormat::Graph6 && text.lines()[0].text.find(':') != std::string::npos;
  named.origin = fmt::format("{}: {}, {}, {}", in.name(), sparse ? "sparse6" : reader.title,
                             counted(named.graph.size(), "vertex", "vertices"),
                             counted(named.graph.edge_count(), "edge"));
  return named;
}

}  // namespace posdb
