#pragma once

#include <cstdint>
#include <vector>

#include "generator/graph/graph.h"

namespace posdb {

/// An order of the vertices that follows the graph's structure and the vertices' `colours`, not
/// their numbers. Isomorphic graphs, each renumbered by its order, come out the same; but for a few
/// highly regular ones, as it refines colours and never backtracks.
std::vector<int> canonical_order(const Graph& graph, std::vector<std::uint64_t> colours);

/// The graph whose vertex i is order[i].
Graph renumbered(const Graph& graph, const std::vector<int>& order);

}  // namespace posdb
