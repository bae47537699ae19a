#pragma once

#include <vector>

#include "generator/graph/graph.h"

namespace posdb {

/// Up to `most` automorphisms other than the identity, each as the vertices' images. The search is
/// cut short on hard graphs, so there may be more.
std::vector<std::vector<int>> automorphisms(const Graph& graph, std::size_t most);

}  // namespace posdb
