#pragma once

#include <vector>

#include "formats/picture/svg.h"
#include "generator/graph/graph.h"

namespace posdb {

/// Places for a graph's vertices, no two closer than 1, with no coordinate below 0. It tries a few
/// layouts, and takes the one whose edges least often cross or run through a vertex.
std::vector<Point> lay_out(const Graph& graph);

/// For each vertex, a step of length 1 towards where its name is clear of edges and other vertices.
/// It is upwards if that will do.
std::vector<Point> label_directions(const Graph& graph, const std::vector<Point>& places);

}  // namespace posdb
