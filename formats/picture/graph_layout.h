#pragma once

#include <vector>

#include "formats/picture/svg.h"
#include "generator/graph/graph.h"

namespace posdb {

/// Places for a graph's vertices, no two closer than 1, with no coordinate below 0. It tries a few
/// layouts, and takes the one whose edges least often cross or run through a vertex.
std::vector<Point> lay_out(const Graph& graph);

}  // namespace posdb
