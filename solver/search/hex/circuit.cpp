#include "solver/search/hex/circuit.h"

#include <cmath>

namespace posdb::search {

void Circuit::reset(int points) {
  points_ = points;
  conductances_.assign(points * points, 0);
}

void Circuit::join(int a, int b, float conductance) {
  row(conductances_, a)[b] = row(conductances_, b)[a] = conductance;
}

/// Takes out one point after another, from the last, and joins its neighbours in its place.
std::span<const float> Circuit::currents() {
  constexpr float kLeak = 1e-6F;  // So that a point that is cut off has a voltage.
  reduced_ = conductances_;
  for (int point = points_ - 1; point >= 2; --point) {
    float* const own = row(reduced_, point);
    own[point] = kLeak;
    for (int other = 0; other < point; ++other) own[point] += own[other];
    for (int other = 2; other < point; ++other) {
      if (own[other] == 0) continue;
      const float share = own[other] / own[point];
      float* const theirs = row(reduced_, other);
      for (int third = 0; third < other; ++third) theirs[third] += share * own[third];
    }
  }
  voltages_ = {1, 0};
  for (int point = 2; point < points_; ++point) {
    const float* const own = row(reduced_, point);
    float sum = 0;
    for (int other = 0; other < point; ++other) sum += own[other] * voltages_[other];
    voltages_.push_back(sum / own[point]);
  }
  currents_.assign(points_, 0);
  for (int other = 0; other < points_; ++other) {
    const float* const theirs = row(conductances_, other);
    for (int point = 0; point < points_; ++point)
      currents_[point] += theirs[point] * std::abs(voltages_[point] - voltages_[other]);
  }
  return currents_;
}

}  // namespace posdb::search
