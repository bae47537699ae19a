#pragma once

#include <vector>

#include "generator/graph/graph.h"
#include "solver/runtime/job_control.h"

namespace posdb {

/// Makes `best` a largest clique, by branch and bound. If it throws Stopped, `best` is the largest
/// clique found so far.
void find_largest_clique(const Graph& graph, const JobControl& control, std::vector<int>& best);

}  // namespace posdb
