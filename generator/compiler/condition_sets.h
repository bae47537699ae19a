#pragma once

#include <vector>

#include "generator/game/position_set.h"
#include "generator/graph/graph.h"
#include "generator/rule_file/condition.h"

namespace posdb::compiler {

/// The positions in which a condition holds. The sets on the way to them stay small if `sets` keeps
/// its sites in this order.
PositionSet where(const rule_file::Condition& condition, const Graph& graph,
                  const std::vector<int>& order, SetAlgebra& sets);

}  // namespace posdb::compiler
