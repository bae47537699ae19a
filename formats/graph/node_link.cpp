// JSON with "nodes" and "links" or "edges", as NetworkX and D3 write it.

#include <nlohmann/json.hpp>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// A tuple of NetworkX is a list.
std::string node_link_id(const nlohmann::json& id) {
  if (id.is_null()) throw InputError("a node needs an id, and a link a source and a target");
  return id.is_string() ? id.get<std::string>() : id.dump();
}

GraphBuilder build_node_link(const std::string& document) {
  auto json = nlohmann::json::parse(document, [](int depth, auto /*event*/, auto& /*value*/) {
    check_nesting(depth);
    return true;
  });
  auto& links = json[json.contains("links") ? "links" : "edges"];
  if (!json["nodes"].is_array() || !links.is_array())
    throw InputError(R"(it needs the lists "nodes", and "links" or "edges")");
  GraphBuilder graph;
  for (auto& node : json["nodes"])
    graph.declare(node_link_id(node.is_object() ? node["id"] : node));
  for (auto& link : links) {
    const int v = graph.find(node_link_id(link.is_array() ? link[0] : link["source"]));
    const int w = graph.find(node_link_id(link.is_array() ? link[1] : link["target"]));
    json["directed"] == true ? graph.add_arc(v, w) : graph.add_edge(v, w);
  }
  return graph;
}

}  // namespace

bool looks_like_node_link(const GraphText& text) {
  return text.lines()[0].text.starts_with('{') &&
         text.start().find("\"nodes\"") != std::string_view::npos;
}

NamedGraph read_node_link(const GraphText& text) {
  const std::string& document = text.document();
  return text.as("node-link JSON", [&] {
    try {
      return build_node_link(document).finish(text);
    } catch (const nlohmann::json::exception& error) {
      throw InputError(printable(std::string_view(error.what()).substr(0, 160)));
    }
  });
}

}  // namespace posdb
