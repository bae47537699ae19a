#pragma once

#include <cstdint>
#include <vector>

#include "generator/graph/graph.h"

namespace posdb {

// Individualisation and refinement: colour the vertices by their neighbours' colours until that
// tells no more apart, single one out, and go on until each has a colour of its own. The first leaf
// of that search numbers the graph, and the other leaves that look like it are its automorphisms.

/// An order of the vertices that follows the graph's structure and the vertices' `colours`, not
/// their numbers. Isomorphic graphs, each renumbered by its order, come out the same; but for a few
/// highly regular ones, as it refines colours and never backtracks.
std::vector<int> canonical_order(const Graph& graph, std::vector<std::uint64_t> colours);

/// Coloured graphs with the same key are isomorphic.
std::vector<int> canonical_key(const Graph& graph, const std::vector<std::uint64_t>& colours);

/// Up to `most` automorphisms other than the identity, each as the vertices' images. The search is
/// cut short on hard graphs, so there may be more.
std::vector<std::vector<int>> automorphisms(const Graph& graph, std::size_t most);

/// The graph whose vertex i is order[i].
Graph renumbered(const Graph& graph, const std::vector<int>& order);

}  // namespace posdb
