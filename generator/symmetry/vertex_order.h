#pragma once

#include <vector>

#include "generator/graph/graph.h"

namespace posdb {

/// An order of the vertices that keeps the boundary between earlier and later ones narrow, which
/// is what decides a diagram's size. The graph has at most kMaxSites vertices. The search starts
/// from a canonical numbering, so it finds the same order however the user numbered them.
std::vector<int> narrow_order(const Graph& graph);

}  // namespace posdb
