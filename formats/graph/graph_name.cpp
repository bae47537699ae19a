#include "formats/graph/graph_name.h"

#include <fmt/core.h>

#include "formats/graph/graph6.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "generator/error.h"
#include "generator/graph/families.h"

namespace posdb {
namespace {

NamedGraph on_board(Graph (*make)(Board), std::string_view size) {
  const Board board = parse_board(size, kMaxVertices);
  if (board.cells() > kMaxVertices) {
    throw InputError(
        fmt::format("{} vertices are too many; the limit is {}", board.cells(), kMaxVertices));
  }
  return {make(board), board.names(), board};
}

Graph generalised_petersen(std::string_view argument) {
  const auto parts = split(argument, ',');
  if (parts.size() != 2) throw InputError("gpetersen takes two numbers, as in gpetersen:5,2");
  const int n = parse_size(parts[0], "the outer cycle", 3, kMaxVertices / 2);
  return graphs::generalised_petersen(n, parse_size(parts[1], "the inner step", 1, n - 1));
}

}  // namespace

NamedGraph NamedGraph::numbered(Graph graph, int first) {
  std::vector<std::string> names(graph.size());
  for (std::string& name : names) name = std::to_string(first++);
  return {std::move(graph), std::move(names), {}};
}

NamedGraph parse_graph(std::string_view name) {
  const auto [family, argument] = split_name(name);
  const auto vertices = [text = argument](int least) {
    return parse_size(text, "the number of vertices", least, kMaxVertices);
  };
  if (family == "path") return NamedGraph::numbered(graphs::path(vertices(1)));
  if (family == "cycle") return NamedGraph::numbered(graphs::cycle(vertices(3)));
  if (family == "complete") return NamedGraph::numbered(graphs::complete(vertices(1)));
  if (family == "star")
    return NamedGraph::numbered(
        graphs::star(parse_size(argument, "the number of leaves", 0, kMaxVertices - 1)));
  if (family == "grid") return on_board(graphs::grid, argument);
  if (family == "queens") return on_board(graphs::queens, argument);
  if (family == "gpetersen") return NamedGraph::numbered(generalised_petersen(argument));
  if (to_lower(name) == "petersen") return NamedGraph::numbered(graphs::generalised_petersen(5, 2));
  if (family == "g6") return NamedGraph::numbered(parse_graph6(argument));
  throw InputError(
      fmt::format("unknown graph {}; the graphs are path:N, cycle:N, star:N, complete:N, grid:WxH, "
                  "queens:N, gpetersen:N,K, petersen and g6:TEXT",
                  quote(name)));
}

}  // namespace posdb
