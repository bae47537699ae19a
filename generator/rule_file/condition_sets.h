#pragma once

#include <vector>

#include "generator/game/position_set.h"
#include "generator/graph/graph.h"
#include "generator/rule_file/condition.h"

namespace posdb::rule_file {

/// The positions in which a condition holds. The sets on the way to them stay small if `sets` keeps
/// its sites in this order.
PositionSet where(const Condition& condition, const Graph& graph, const std::vector<int>& order,
                  SetAlgebra& sets);

}  // namespace posdb::rule_file
