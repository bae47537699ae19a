// GraphML: XML with one `graph`, which holds `node` and `edge` elements.

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Refuses what a simple graph cannot hold, and counts the graphs.
void check_graphml(pugi::xml_node parent, int depth, int& graphs) {
  for (const pugi::xml_node element : parent) {
    if (element.type() != pugi::node_element) continue;
    check_nesting(depth);
    const std::string_view tag = element.name();
    if (tag == "hyperedge") throw InputError("it has a hyperedge, and the games need a graph");
    if (tag == "locator") throw InputError("it links to another file; save the graph as one file");
    if (tag == "graph" && ++graphs > 1)
      throw InputError("it has several graphs, or groups; save one graph, and ungroup its nodes");
    check_graphml(element, depth + 1, graphs);
  }
}

GraphBuilder build_graphml(const pugi::xml_document& xml) {
  int graphs = 0;
  check_graphml(xml, 1, graphs);
  const pugi::xml_node whole = xml.child("graphml").child("graph");
  if (whole.empty()) throw InputError("it has no graph");
  // igraph numbers its ids, and keeps the names under this key.
  const pugi::xml_node name_key =
      xml.select_node("graphml/key[@attr.name='name'][not(@for) or @for='node' or @for='all']")
          .node();
  GraphBuilder graph;
  for (const pugi::xml_node node : whole.children("node")) {
    const pugi::xml_node name =
        node.find_child_by_attribute("data", "key", name_key.attribute("id").value());
    graph.declare(node.attribute("id").value(), std::string(trim(name.text().get())));
  }
  const bool directed = std::string_view(whole.attribute("edgedefault").value()) == "directed";
  for (const pugi::xml_node edge : whole.children("edge")) {
    const int v = graph.find(edge.attribute("source").value());
    const int w = graph.find(edge.attribute("target").value());
    edge.attribute("directed").as_bool(directed) ? graph.add_arc(v, w) : graph.add_edge(v, w);
  }
  return graph;
}

}  // namespace

bool looks_like_graphml(const GraphText& text) {
  return text.lines()[0].text.starts_with('<') &&
         text.start().find("<graphml") != std::string_view::npos;
}

NamedGraph read_graphml(const GraphText& text) {
  const std::string_view document = text.document();
  pugi::xml_document xml;
  const pugi::xml_parse_result parsed =
      xml.load_buffer(document.data(), document.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status != pugi::status_ok) {
    const std::size_t lines_above = std::ranges::count(document.substr(0, parsed.offset), '\n');
    text.fail({lines_above + 1},
              fmt::format("as GraphML: the XML is broken ({})", to_lower(parsed.description())));
  }
  return text.as("GraphML", [&] { return build_graphml(xml).finish(text); });
}

}  // namespace posdb
