#pragma once

#include "generator/sampling/random.h"
#include "solver/frontier/block_solver.h"

namespace posdb::frontier {

struct PointSample {
  double points = 0;
  std::uint64_t steps = 0;  ///< What it cost, in lines looked at.
};

/// The points on both frontiers of a random block with this many stones. One call is noisy, but
/// the mean of many is exact. It searches the empty cells, so they must be few.
PointSample sample_points(const LineRules& rules, int stones, Random& random);

}  // namespace posdb::frontier
