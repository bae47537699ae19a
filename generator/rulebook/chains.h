#pragma once

#include <vector>

#include "generator/rulebook/condition.h"

namespace posdb::rulebook {

// Conditions that follow the edges of a graph. A chain is a connected set of sites in some states.

/// One chain has a site in each of the regions, of which there is at least one.
ConditionPtr chain_joining(const Graph& graph, States states, std::vector<CellSet> regions);
/// Some chain, taken whole, has no empty neighbour.
ConditionPtr surrounded_chain(const Graph& graph, States states);
/// Some site has a neighbour in each of the states.
ConditionPtr site_seeing(const Graph& graph, States states);

}  // namespace posdb::rulebook
