#pragma once

#include "generator/sampling/random.h"
#include "solver/frontier/block_solver.h"

namespace posdb::frontier {

/// The points on both frontiers of a random block with this many stones. One call is noisy, but
/// the mean of many is exact. It searches the empty cells, so they must be few.
double sample_points(const LineRules& rules, int stones, Random& random);

}  // namespace posdb::frontier
