// Pajek: `*Vertices N`, perhaps their labels, and then sections of edges, arcs, lists or a matrix.

#include <fmt/format.h>

#include "formats/graph/readers.h"
#include "formats/graph/xml_text.h"
#include "formats/text/fields.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

class PajekReader {
 public:
  void take(const std::vector<std::string>& parts) {
    if (parts.empty()) return;
    if (parts[0].starts_with('*')) return open(parts);
    if (section_ == "*vertices")
      return graph.label(vertex(parts[0]), parts.size() > 1 ? decode_references(parts[1]) : "");
    if (section_ == "*matrix") return take_row(parts);
    const bool listed = section_.ends_with("list");
    if (!listed && parts.size() < 2) throw InputError("an edge of Pajek names two vertices");
    for (std::size_t i = 1; i < (listed ? parts.size() : 2); ++i) {
      section_.starts_with("*arcs") ? graph.add_arc(vertex(parts[0]), vertex(parts[i]))
                                    : graph.add_edge(vertex(parts[0]), vertex(parts[i]));
    }
  }

  GraphBuilder graph;

 private:
  void open(const std::vector<std::string>& parts) {
    section_ = to_lower(parts[0]);
    row_ = 0;
    if (!is_among(section_, {"*network", "*vertices", "*edges", "*arcs", "*edgeslist", "*arcslist",
                             "*matrix"}))
      throw InputError(
          fmt::format("Pajek's section {} is not read; save the network alone", quote(parts[0])));
    if (section_ != "*vertices") return;
    if (graph.size() > 0) throw InputError("a second Pajek network; a file holds one graph");
    graph.declare_numbers(
        parse_size(parts.size() > 1 ? parts[1] : "", "the number of vertices", 0, kMaxVertices), 1);
  }

  void take_row(const std::vector<std::string>& parts) {
    if (std::ssize(parts) != graph.size() || row_ == graph.size())
      throw InputError("Pajek's matrix must have a row and a column for each vertex");
    for (int column = 0; column < graph.size(); ++column) {
      if (!decimal_in(parts[column])) throw InputError(quote(parts[column]) + " is not a number");
      if (decimal_in(parts[column]) != 0.0) graph.add_arc(row_, column);
    }
    ++row_;
  }

  int vertex(const std::string& text) const {
    return parse_size(text, "a vertex of Pajek", 1, graph.size()) - 1;
  }

  std::string section_;
  int row_ = 0;
};

}  // namespace

bool looks_like_pajek(const GraphText& text) {
  const std::string first = to_lower(text.lines()[0].text);
  return first.starts_with("*vertices") || first.starts_with("*network");
}

NamedGraph read_pajek(const GraphText& text) {
  PajekReader reader;
  for (const GraphText::Line& line : text.lines())
    text.at(line, [&] { reader.take(split_fields(line.text, ' ')); });
  return reader.graph.finish(text);
}

}  // namespace posdb
