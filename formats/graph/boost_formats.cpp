// DOT and GraphML, through Boost.Graph. Its headers are heavy, so only this file includes them.

#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/graphml.hpp>
#include <boost/graph/graphviz.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>
#include <utility>

#include "formats/graph/readers.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Where the next `mark` ends, or the end of the text.
std::size_t end_of_mark(std::string_view text, std::size_t from, std::string_view mark) {
  const std::size_t at = text.find(mark, from);
  return at == std::string_view::npos ? text.size() : at + mark.size();
}

/// Boost wants to be told first whether a graph is directed, and has errors of its own.
template <class Read>
GraphBuilder read_either_way(Read read) {
  for (const bool directed : {false, true}) {
    try {
      return read(directed);
    } catch (const boost::directed_graph_error&) {
    } catch (const boost::undirected_graph_error&) {
    } catch (const boost::graph_exception& error) {
      throw InputError(quote(error.what()));
    } catch (const std::runtime_error& error) {
      throw InputError(printable(error.what()));
    }
  }
  throw InputError("it has both directed and undirected edges; save it with one kind");
}

bool is_dot_letter(char c) {
  return is_digit(c) || c == '_' || c == '.' || (c & 0x80) != 0 ||
         (to_upper(c) >= 'A' && to_upper(c) <= 'Z');
}

/// Takes a word, a text in quotes or angles, or a sign off `rest`. Empty at the end.
std::string_view take_dot_token(std::string_view& rest) {
  for (rest = trim(rest);
       rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*");)
    rest = trim(rest.substr(end_of_mark(rest, 1, rest.starts_with("/*") ? "*/" : "\n")));
  std::size_t end = std::min<std::size_t>(1, rest.size());
  if (rest.starts_with('"')) {
    while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
    ++end;
  } else if (rest.starts_with('<')) {
    for (int open = 1; open > 0 && end < rest.size(); ++end)
      open += static_cast<int>(rest[end] == '<') - static_cast<int>(rest[end] == '>');
  } else if (rest.starts_with("--") || rest.starts_with("->")) {
    end = 2;
  } else if (rest.starts_with('-') || (end == 1 && is_dot_letter(rest[0]))) {
    while (end < rest.size() && is_dot_letter(rest[end])) ++end;
  }
  const std::string_view token = rest.substr(0, end);
  rest.remove_prefix(token.size());
  return token;
}

/// The graph as Boost can take it: with no attributes, whose HTML it trips on; with quotes around
/// names that are not ASCII; with each subgraph called one; and with no more edges between
/// subgraphs than it can hold.
std::string plain_dot(std::string_view rest) {
  constexpr std::size_t kMostEdges = 1'000'000;
  std::string plain;
  std::string_view last;
  std::string_view before_last;
  int depth = 0;
  std::size_t grouped = 0;  // Tokens in subgraphs, each of which may be a vertex.
  std::size_t joins = 0;    // Edge signs beside a subgraph.
  const auto is_sign = [](std::string_view token) { return token == "--" || token == "->"; };
  for (std::string_view token; !(token = take_dot_token(rest)).empty();
       before_last = std::exchange(last, token)) {
    if (token == "[") {
      while (!token.empty() && token != "]") token = take_dot_token(rest);
      plain += "[a=b] ";
      continue;
    }
    const bool announced =
        to_lower(last) == "subgraph" || (to_lower(before_last) == "subgraph" && last != "{");
    if (token == "{" && depth > 0 && !announced) plain += "subgraph ";
    check_nesting(depth += static_cast<int>(token == "{") - static_cast<int>(token == "}"));
    grouped += static_cast<std::size_t>(depth > 1 && token != "{" && token != ";");
    joins += static_cast<std::size_t>(last == "}" && is_sign(token));
    const bool foreign = is_dot_letter(token[0]) &&
                         std::ranges::any_of(token, [](char c) { return (c & 0x80) != 0; });
    if (token[0] == '<' && last == "=") token = "html";
    plain += foreign ? fmt::format("\"{}\" ", token) : fmt::format("{} ", token);
  }
  if (joins > 0 && grouped * grouped / 4 > kMostEdges)
    throw InputError(fmt::format("its subgraphs may join past the limit of {} edges", kMostEdges));
  return plain;
}

class DotSink final : public boost::detail::graph::mutate_graph {
 public:
  using Edge = boost::detail::graph::edge_t;
  using Text = const std::string&;

  explicit DotSink(bool directed) : directed_(directed) {}

  bool is_directed() const override { return directed_; }
  void do_add_vertex(Text id) override { graph.declare(id); }
  void do_add_edge(const Edge& /*edge*/, Text from, Text to) override {
    directed_ ? graph.add_arc(graph.find(from), graph.find(to))
              : graph.add_edge(graph.find(from), graph.find(to));
  }
  void set_node_property(Text /*key*/, Text /*id*/, Text /*value*/) override {}
  void set_edge_property(Text /*key*/, const Edge& /*edge*/, Text /*value*/) override {}
  void set_graph_property(Text /*key*/, Text /*value*/) override {}
  void finish_building_graph() override {}

  GraphBuilder graph;

 private:
  bool directed_;
};

/// Boost would pass over a second graph, a yEd group's members and a hyperedge in silence.
void check_graphml_tags(std::string_view xml) {
  int depth = 0;
  int graphs = 0;
  for (std::size_t at = 0; (at = xml.find('<', at)) != std::string_view::npos;) {
    const std::string_view tag = xml.substr(++at);
    if (tag.starts_with("!--") || tag.starts_with("![CDATA[") || tag.starts_with('?')) {
      at = end_of_mark(xml, at, tag[0] == '?' ? "?>" : tag[1] == '-' ? "-->" : "]]>");
      continue;
    }
    while ((at = xml.find_first_of("\"'>", at)) != std::string_view::npos && xml[at] != '>')
      at = end_of_mark(xml, at + 1, xml.substr(at, 1));
    if (at == std::string_view::npos) break;
    if (tag[0] == '/') {
      depth = std::max(depth - 1, 0);
    } else if (tag[0] != '!' && xml[at - 1] != '/') {
      check_nesting(++depth);
    }
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\n/>"));
    if (name == "hyperedge") throw InputError("it has a hyperedge, and the games need a graph");
    if (name == "graph" && ++graphs > 1)
      throw InputError("it has several graphs, or groups; save one graph, and ungroup its nodes");
  }
  if (graphs == 0) throw InputError("it has no graph");
}

/// Boost does not pass the nodes' ids on.
GraphBuilder graphml_vertices(const std::string& xml) {
  std::istringstream in(xml);
  boost::property_tree::ptree tree;
  boost::property_tree::read_xml(in, tree);
  GraphBuilder graph;
  for (const auto& [tag, node] : tree.get_child("graphml.graph")) {
    if (tag == "node") graph.declare(node.get<std::string>("<xmlattr>.id"));
  }
  return graph;
}

class GraphMlSink final : public boost::mutate_graph {
 public:
  using Text = const std::string&;

  GraphMlSink(GraphBuilder& graph, bool directed) : graph_(graph), directed_(directed) {}

  bool is_directed() const override { return directed_; }
  boost::any do_add_vertex() override {
    if (added_ == graph_.size()) throw InputError("an edge names a node that the file lacks");
    return added_++;
  }
  std::pair<boost::any, bool> do_add_edge(boost::any from, boost::any to) override {
    const int v = boost::any_cast<int>(from);
    const int w = boost::any_cast<int>(to);
    directed_ ? graph_.add_arc(v, w) : graph_.add_edge(v, w);
    return {0, true};
  }
  /// igraph numbers its ids, and keeps the names here.
  void set_vertex_property(Text key, boost::any vertex, Text value, Text /*type*/) override {
    if (key == "name") graph_.label(boost::any_cast<int>(vertex), value);
  }
  void set_edge_property(Text /*key*/, boost::any /*edge*/, Text /*value*/,
                         Text /*type*/) override {}
  void set_graph_property(Text /*key*/, Text /*value*/, Text /*type*/) override {}

 private:
  GraphBuilder& graph_;
  bool directed_;
  int added_ = 0;
};

}  // namespace

bool looks_like_dot(const GraphText& text) {
  std::string_view rest = text.start();
  std::string word = to_lower(take_dot_token(rest));
  if (word == "strict") word = to_lower(take_dot_token(rest));
  if (word != "graph" && word != "digraph") return false;
  const std::string_view next = take_dot_token(rest);
  if (next == "[" || next == "(" || (next != "{" && take_dot_token(rest) != "{")) return false;
  // An edge list of NetworkX may start with `graph theory {}`.
  return !rest.starts_with('\'') && (!rest.starts_with('}') || text.lines().size() < 2);
}

NamedGraph read_dot(const GraphText& text) {
  const std::string& document = text.document();
  return text.as("DOT", [&] {
    const std::string plain = plain_dot(document);
    return read_either_way([&](bool directed) {
             DotSink sink(directed);
             boost::detail::graph::read_graphviz_new(plain, &sink);
             return std::move(sink.graph);
           })
        .finish(text);
  });
}

bool looks_like_graphml(const GraphText& text) {
  return text.lines()[0].text.starts_with('<') &&
         text.start().find("<graphml") != std::string_view::npos;
}

NamedGraph read_graphml(const GraphText& text) {
  const std::string& document = text.document();
  return text.as("GraphML", [&] {
    const std::string xml = document.substr(std::min(document.size(), document.find('<')));
    check_graphml_tags(xml);
    return read_either_way([&](bool directed) {
             GraphBuilder graph = graphml_vertices(xml);
             GraphMlSink sink(graph, directed);
             std::istringstream in(xml);
             boost::read_graphml(in, sink, 0);
             return graph;
           })
        .finish(text);
  });
}

}  // namespace posdb
