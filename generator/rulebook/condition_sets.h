#pragma once

#include <vector>

#include "generator/graph/graph.h"
#include "generator/rulebook/condition.h"
#include "generator/rules/position_set.h"

namespace posdb::rulebook {

/// The positions in which a condition holds. The sets on the way to them stay small if `sets` keeps
/// its sites in this order.
PositionSet where(const Condition& condition, const Graph& graph, const std::vector<int>& order,
                  SetAlgebra& sets);

}  // namespace posdb::rulebook
