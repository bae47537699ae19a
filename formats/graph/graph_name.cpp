#include "formats/graph/graph_name.h"

#include <fmt/format.h>

#include <filesystem>

#include "formats/graph/graph6.h"
#include "formats/text/sizes.h"
#include "formats/text/strings.h"
#include "generator/graph/families.h"
#include "posdb/error.h"

namespace posdb {
namespace {

NamedGraph on_board(Graph (*make)(Board), Board board) {
  if (board.cells() > kMaxVertices) {
    throw InputError(
        fmt::format("{} vertices are too many; the limit is {}", board.cells(), kMaxVertices));
  }
  return {make(board), board.names(), board};
}

Graph bipartite(std::string_view argument) {
  const auto parts = split(argument, ',');
  if (parts.size() != 2) throw InputError("bipartite takes two numbers, as in bipartite:3,4");
  const int first = parse_size(parts[0], "the first part", 1, kMaxVertices - 1);
  return graphs::bipartite(first, parse_size(parts[1], "the second part", 1, kMaxVertices - first));
}

Graph generalised_petersen(std::string_view argument) {
  const auto parts = split(argument, ',');
  if (parts.size() != 2) throw InputError("gpetersen takes two numbers, as in gpetersen:5,2");
  const int n = parse_size(parts[0], "the outer cycle", 3, kMaxVertices / 2);
  return graphs::generalised_petersen(n, parse_size(parts[1], "the inner step", 1, n - 1));
}

}  // namespace

NamedGraph parse_graph(std::string_view name, GraphFormat format, const Warn& warn) {
  const auto [family, argument] = split_name(name);
  const auto vertices = [text = argument](int least) {
    return parse_size(text, "the number of vertices", least, kMaxVertices);
  };
  const auto is = [&, given = family](std::string_view known) {
    return given == known && name.size() > known.size();
  };
  if (is("path")) return NamedGraph::numbered(graphs::path(vertices(1)));
  if (is("cycle")) return NamedGraph::numbered(graphs::cycle(vertices(3)));
  if (is("complete")) return NamedGraph::numbered(graphs::complete(vertices(1)));
  if (is("star"))
    return NamedGraph::numbered(
        graphs::star(parse_size(argument, "the number of leaves", 0, kMaxVertices - 1)));
  if (is("wheel"))
    return NamedGraph::numbered(
        graphs::wheel(parse_size(argument, "the rim", 3, kMaxVertices - 1)));
  if (is("cube"))
    return NamedGraph::numbered(graphs::cube(parse_size(argument, "the dimension", 0, 13)));
  if (is("bipartite")) return NamedGraph::numbered(bipartite(argument));
  if (is("torus")) return on_board(graphs::torus, parse_board(argument, kMaxVertices));
  if (is("grid")) return on_board(graphs::grid, parse_grid(argument, kMaxVertices));
  if (is("hexagon")) return on_board(graphs::hexagons, parse_hexagon(argument));
  if (is("queens")) return on_board(graphs::queens, parse_board(argument, kMaxVertices));
  if (is("gpetersen")) return NamedGraph::numbered(generalised_petersen(argument));
  if (to_lower(name) == "petersen") return NamedGraph::numbered(graphs::generalised_petersen(5, 2));
  if (is("g6")) return NamedGraph::numbered(parse_graph6(argument, warn));
  if (std::error_code ignored; std::filesystem::exists(name, ignored)) {
    LineReader in = LineReader::from_file(std::string(name));
    return read_graph(in, format, warn);
  }
  throw InputError(fmt::format(
      "there is no file {}, and the built-in graphs are path:N, cycle:N, star:N, "
      "complete:N, wheel:N, cube:N, bipartite:A,B, grid:WxH, grid:AxBxC, hexagon:N, torus:WxH, "
      "queens:N, gpetersen:N,K, petersen and g6:TEXT",
      quote(name)));
}

}  // namespace posdb
