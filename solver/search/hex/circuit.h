#pragma once

#include <span>
#include <vector>

namespace posdb::search {

/// A network of resistors. Cells that carry much of the current between a side's borders make good
/// moves, as Shannon found.
class Circuit {
 public:
  /// Point 0 is at one volt, and point 1 at none.
  void reset(int points);
  void join(int a, int b, float conductance);
  /// What flows through each point. It lasts until the next `reset`.
  std::span<const float> currents();

 private:
  float* row(std::vector<float>& matrix, int point) const { return &matrix[point * points_]; }

  int points_ = 0;
  std::vector<float> conductances_;
  std::vector<float> reduced_;
  std::vector<float> voltages_;
  std::vector<float> currents_;
};

}  // namespace posdb::search
