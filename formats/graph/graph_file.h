#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/text/line_reader.h"
#include "formats/text/name_list.h"
#include "generator/encoding/board.h"
#include "generator/graph/graph.h"

namespace posdb {

struct NamedGraph {
  Graph graph;
  std::vector<std::string> names;
  Board board;  ///< 0x0 unless the vertices are a board's cells.
  /// "FILE: FORMAT, N vertices, M edges", if it came from a file.
  std::string origin;

  /// Names the vertices first, first + 1, ...
  static NamedGraph numbered(Graph graph, int first = 0);
};

enum class GraphFormat : std::uint8_t {
  Auto,
  Graph6,  ///< Or sparse6.
  Dimacs,
  Edges,
  CountedEdges,  ///< An edge list under a line that gives the numbers of vertices and edges.
  AdjacencyList,
  Dot,
  Gml,
  GraphMl,
  Konect,
  Lgl,
  Links,
  Literal,
  Matrix,
  MatrixMarket,
  Metis,
  NodeLink,
  Pajek,
  Tgf,
};

/// "auto, graph6, ...": all that `parse_graph_format` takes.
std::string graph_format_names();
/// Throws InputError.
GraphFormat parse_graph_format(std::string_view name);

/// Reads a file of one graph. Throws InputError, with the line's number, rather than guess.
NamedGraph read_graph(LineReader& in, GraphFormat format, const Warn& warn);

}  // namespace posdb
