#include "formats/graph/graph_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/graph/graph6.h"
#include "formats/graph/graph_text.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

NamedGraph read_graph6(const GraphText& text) {
  const auto& lines = text.lines();
  const auto parse = [&](const GraphText::Line& line) {
    return text.at(line, [&] {
      return parse_graph6(line.text, [&](const std::string& what) { text.warn(line, what); });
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

/// `a|b` has only graph6's characters too, but never the right length.
bool is_graph6(const GraphText& text) {
  const std::string& first = text.lines()[0].text;
  const bool one_bar = first.size() > 2 && first[0] >= 'a' && first.size() < 64 &&
                       std::ranges::count(first, '|') == 1;
  return !one_bar && std::ranges::all_of(text.lines(), looks_like_graph6, &GraphText::Line::text);
}

}  // namespace

GraphText::GraphText(LineReader& in, const Warn& warn) : in_(in), warn_(warn) {
  while (const auto raw = in.next()) {
    const Line line{in.line_number(), std::string(trim(strip_comment(plain_text(*raw))))};
    if (line.text.find_first_not_of(",; \t") == std::string::npos || is_separator_note(line.text))
      continue;
    if (!is_text(line.text))
      fail(line, "this is not text; a compressed or binary file must be unpacked first");
    if (lines_.size() == kMaxLines)
      fail(fmt::format("has more lines than the limit of {}", kMaxLines));
    lines_.push_back(line);
  }
  if (lines_.empty()) fail("holds no graph");
}

NamedGraph NamedGraph::numbered(Graph graph, int first) {
  std::vector<std::string> names(graph.size());
  for (std::string& name : names) name = std::to_string(first++);
  return {std::move(graph), std::move(names), {}};
}

GraphFormat parse_graph_format(std::string_view name) {
  const std::string word = to_lower(name);
  if (word == "auto") return GraphFormat::Auto;
  if (word == "graph6" || word == "sparse6") return GraphFormat::Graph6;
  if (word == "dimacs") return GraphFormat::Dimacs;
  if (word == "edges" || word == "edgelist") return GraphFormat::Edges;
  if (word == "counted") return GraphFormat::CountedEdges;
  throw InputError(
      fmt::format("{} is not auto, graph6, sparse6, dimacs, edges or counted", quote(name)));
}

NamedGraph read_graph(LineReader& in, GraphFormat format, const Warn& warn) {
  GraphText text(in, warn);
  const bool guess = format == GraphFormat::Auto;
  if (format == GraphFormat::Graph6 || (guess && is_graph6(text))) return read_graph6(text);
  if (format == GraphFormat::Dimacs || (guess && looks_like_dimacs(text))) return read_dimacs(text);
  return read_edge_list(text, format);
}

}  // namespace posdb
