// DOT, by Graphviz's grammar. A statement such as `a, b -- { c -- d } -- e` has operands between
// its edge signs, and joins every vertex of one operand to every vertex of the next.
//
// Graphviz's own parser keeps global state, may exit, and sets no limits, so no library can use it.
// tests/tools/cli/test_dot.py holds this one against it.

#include <fmt/format.h>

#include <map>
#include <memory>
#include <set>

#include "formats/graph/dot_scanner.h"
#include "formats/graph/readers.h"

namespace posdb {
namespace {

class DotParser {
 public:
  explicit DotParser(DotScanner& in) : in_(in) {}

  GraphBuilder parse() && {
    in_.advance();
    in_.accept("strict");
    directed_ = in_.accept("digraph");
    if (!directed_) in_.expect("graph");
    if (in_.at_name()) in_.advance();
    Subgraph root;
    body(root);
    if (!in_.at("")) in_.fail("the end of the file, as a game needs one graph");
    graph_.declare_all();
    graph_.order_by_name();
    return std::move(graph_);
  }

 private:
  /// A list such as `a, b` counts as one too. Its vertices are all in its parent.
  struct Subgraph {
    Subgraph* parent = nullptr;
    int depth = 1;
    bool named = false;
    std::set<int> vertices;
    std::map<std::string, std::shared_ptr<Subgraph>> named_children;
  };
  using Operand = std::shared_ptr<Subgraph>;

  static Operand child_of(Subgraph& parent, bool named = false) {
    return std::make_shared<Subgraph>(Subgraph{&parent, parent.depth + 1, named});
  }

  void body(Subgraph& scope) {
    check_nesting(scope.depth);
    in_.expect("{");
    while (!in_.accept("}")) {
      statement(scope);
      in_.accept(";");
    }
  }

  void statement(Subgraph& scope) {
    if (in_.accept("graph") || in_.accept("node") || in_.accept("edge")) {
      if (in_.at_name()) {  // A macro, which Graphviz passes over.
        in_.advance();
        in_.expect("=");
      }
      if (!in_.at("[")) in_.fail("'['");
    } else if (in_.at_name()) {
      const std::string name = in_.take_name();
      if (in_.accept("=")) {
        in_.take_name();
        return;
      }
      edges(scope, node_list(scope, name));
    } else {
      edges(scope, subgraph(scope));
    }
    skip_attributes();
  }

  void edges(Subgraph& scope, Operand from) {
    // A named subgraph may be opened again, and gain vertices, before the statement ends.
    std::vector<std::pair<Operand, Operand>> postponed;
    while (in_.accept(directed_ ? "->" : "--")) {
      Operand to = in_.at_name() ? node_list(scope, in_.take_name()) : subgraph(scope);
      if (from->named || to->named) {
        postponed.emplace_back(from, to);
      } else {
        join(*from, *to);
      }
      from = std::move(to);
    }
    if (in_.at("--") || in_.at("->")) in_.fail(directed_ ? "'->' in a digraph" : "'--' in a graph");
    for (const auto& [one, other] : postponed) join(*one, *other);
  }

  Operand node_list(Subgraph& scope, const std::string& first) {
    Operand list = child_of(scope);
    node(*list, first);
    while (in_.accept(",")) node(*list, in_.take_name());
    return list;
  }

  void node(Subgraph& list, const std::string& name) {
    const int vertex = graph_.mention(name);
    allowance_ += 3;  // For its places in the list and in a subgraph, and for one edge.
    for (Subgraph* in = &list; in != nullptr && in->vertices.insert(vertex).second; in = in->parent)
      spend(1);
    // A port, and a compass point.
    for (int part = 0; part < 2 && in_.accept(":"); ++part) in_.take_name();
  }

  Operand subgraph(Subgraph& scope) {
    if (!in_.accept("subgraph") && !in_.at("{")) in_.fail("a name or a subgraph");
    const bool named = in_.at_name();
    Operand child = child_of(scope, named);
    if (named) child = scope.named_children.try_emplace(in_.take_name(), child).first->second;
    body(*child);
    return child;
  }

  void skip_attributes() {
    while (in_.accept("[")) {
      while (!in_.accept("]")) {
        in_.take_name();
        in_.expect("=");
        in_.take_name();
        if (!in_.accept(";")) in_.accept(",");
      }
    }
  }

  void join(const Subgraph& from, const Subgraph& to) {
    if (to.vertices.empty()) return;
    spend(from.vertices.size() * to.vertices.size());
    for (const int v : from.vertices) {
      for (const int w : to.vertices) directed_ ? graph_.add_arc(v, w) : graph_.add_edge(v, w);
    }
  }

  /// Subgraphs let a short text stand for far more than it spells out.
  void spend(std::size_t items) {
    if (items > allowance_)
      throw InputError(fmt::format("its subgraphs join past the limit of {} edges", kMostEdges));
    allowance_ -= items;
  }

  static constexpr std::size_t kMostEdges = 1'000'000;

  DotScanner& in_;
  GraphBuilder graph_;
  bool directed_ = false;
  std::size_t allowance_ = kMostEdges;
};

}  // namespace

bool looks_like_dot(const GraphText& text) {
  DotScanner in(text.start());
  try {
    in.advance();
    in.accept("strict");
    if (!in.accept("graph") && !in.accept("digraph")) return false;
    if (in.at_name()) in.advance();
  } catch (const InputError&) {
    return false;
  }
  // An edge list of NetworkX may start with `graph theory {}`.
  return in.at("{") && !in.rest().starts_with('\'') &&
         (!in.rest().starts_with('}') || text.lines().size() < 2);
}

NamedGraph read_dot(const GraphText& text) {
  DotScanner in(text.document());
  GraphBuilder graph;
  try {
    graph = DotParser(in).parse();
  } catch (const InputError& error) {
    text.fail({in.line_number()}, std::string("as DOT: ") + error.what());
  }
  return text.as("DOT", [&] { return graph.finish(text); });
}

}  // namespace posdb
