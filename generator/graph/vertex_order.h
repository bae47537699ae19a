#pragma once

#include <vector>

#include "generator/graph/graph.h"

namespace posdb {

/// An order of the vertices that keeps the boundary between earlier and later ones narrow, which
/// is what decides a diagram's size. It depends on the graph alone.
std::vector<int> narrow_order(const Graph& graph);

}  // namespace posdb
