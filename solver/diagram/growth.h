#pragma once

#include <vector>

#include "solver/job/forecast.h"

namespace posdb::diagram {

/// A solve of the last sites of a game.
struct Trial {
  double size = 0;   ///< log2 of the arrangements.
  double steps = 0;  ///< log2 of the maxima that were worked out.
  double bytes = 0;  ///< log2 of the bytes of the records.
  double seconds_per_step = 0;
  bool finished = true;
};

/// Extrapolates the costs of ever larger trials.
///
/// On a wide board, each further site multiplies the cost: its logarithm is linear in the size. On
/// a path or a narrow strip, the cost is only a power of the size. The trials show which it is by
/// whether their logarithms bend downwards, and a game in between gets a blend of the two.
class Growth {
 public:
  Growth(bool has_gravity, bool has_ladders)
      : has_gravity_(has_gravity), has_ladders_(has_ladders) {}

  /// Each is larger than the last.
  void add(const Trial& trial) { trials_.push_back(trial); }
  std::size_t trials() const { return trials_.size(); }
  const Trial& last() const { return trials_.back(); }

  /// Of the logarithm of a cost, lately.
  double slope(double Trial::*cost) const;
  /// That logarithm at a larger size, if the slope holds.
  double at(double size, double Trial::*cost) const {
    return last().*cost + slope(cost) * (size - last().size);
  }
  /// The cost itself at such a size. The range widens with the distance.
  Estimate estimate(double size, double Trial::*cost) const;

 private:
  const Trial& recent() const;
  double bend() const;
  double doublings(double size, double Trial::*cost, double bend) const;

  bool has_gravity_;
  bool has_ladders_;
  std::vector<Trial> trials_;
};

}  // namespace posdb::diagram
