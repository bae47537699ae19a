// GML: keys with values, where a value may be a list of more in square brackets.

#include <algorithm>
#include <map>

#include "formats/graph/readers.h"
#include "formats/graph/xml_text.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Takes a word, a bracket or a text in quotes off `rest`. Empty at the end.
std::string_view take_gml_token(std::string_view& rest) {
  for (rest = trim(rest); rest.starts_with('#');)
    rest = trim(rest.substr(std::min(rest.size(), rest.find('\n'))));
  const std::size_t end = rest.starts_with('"')
                              ? std::min(rest.size(), rest.find('"', 1)) + 1
                              : std::max<std::size_t>(1, rest.find_first_of(" \t\n[]"));
  const std::string_view token =
      rest.substr(0, rest.starts_with('[') || rest.starts_with(']') ? 1 : end);
  rest.remove_prefix(token.size());
  return token;
}

using GmlItem = std::map<std::string, std::string>;

/// The plain values of the list that has just been opened. It hands each inner list to `descend`.
template <class Descend>
GmlItem take_gml_list(std::string_view& rest, std::string_view closing, Descend descend) {
  GmlItem item;
  for (std::string_view key; (key = take_gml_token(rest)) != closing;) {
    const std::string_view value = take_gml_token(rest);
    if (value.empty() || value == "]" || key == "[" || key == "]")
      throw InputError("a key has no value, or a bracket is not matched");
    if (value == "[") {
      descend(to_lower(key));
    } else {
      item[to_lower(key)] = decode_references(trim(value, "\""));
    }
  }
  return item;
}

void skip_gml_list(std::string_view& rest) {
  for (int open = 1; open > 0;) {
    const std::string_view token = take_gml_token(rest);
    if (token.empty()) throw InputError("a bracket is not closed");
    open += static_cast<int>(token == "[") - static_cast<int>(token == "]");
  }
}

GraphBuilder take_gml_graph(std::string_view& rest) {
  GraphBuilder graph;
  std::vector<std::pair<std::string, std::string>> edges;
  GmlItem whole = take_gml_list(rest, "]", [&](const std::string& key) {
    if (key != "node" && key != "edge") return skip_gml_list(rest);
    GmlItem item = take_gml_list(rest, "]", [&](const std::string&) { skip_gml_list(rest); });
    if (item["isgroup"] == "1") throw InputError("it has groups; ungroup their nodes");
    if (key == "node") graph.declare(item["id"], item[item.contains("name") ? "name" : "label"]);
    if (key == "edge") edges.emplace_back(item["source"], item["target"]);
  });
  for (const auto& [from, to] : edges) {
    whole["directed"] == "1" ? graph.add_arc(graph.find(from), graph.find(to))
                             : graph.add_edge(graph.find(from), graph.find(to));
  }
  return graph;
}

}  // namespace

bool looks_like_gml(const GraphText& text) {
  constexpr int kMostKeysAbove = 8;  // Such as Creator and Version.
  std::string_view rest = text.start();
  for (int i = 0; i < kMostKeysAbove; ++i) {
    const std::string_view key = take_gml_token(rest);
    if (take_gml_token(rest) == "[") return key == "graph";
  }
  return false;
}

NamedGraph read_gml(const GraphText& text) {
  std::string_view rest = text.document();
  return text.as("GML", [&] {
    std::optional<GraphBuilder> graph;
    take_gml_list(rest, "", [&](const std::string& key) {
      if (key != "graph") return skip_gml_list(rest);
      if (graph) throw InputError("it has several graphs, and a game needs one");
      graph = take_gml_graph(rest);
    });
    if (!graph) throw InputError("it has no graph");
    return graph->finish(text);
  });
}

}  // namespace posdb
