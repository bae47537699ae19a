#include "solver/diagram/growth.h"

#include <algorithm>
#include <cmath>

namespace posdb::diagram {
namespace {

/// Under gravity, part of a column costs nearly as much as the whole, so the trials grow in leaps,
/// and faster than the boards do. This bound was measured on Connect Four 6x5 and 6x6.
constexpr double kSlopeUnderGravity = 0.5;

}  // namespace

/// Nine doublings of the steps ago: fewer are erratic, and with more the slope lags behind.
const Trial& Growth::recent() const {
  const Trial* from = &trials_.front();
  for (const Trial& trial : trials_) from = trial.steps < last().steps - 9 ? &trial : from;
  return *from;
}

double Growth::slope(double Trial::*cost) const {
  return std::clamp((last().*cost - recent().*cost) / std::max(1.0, last().size - recent().size),
                    1e-3, has_gravity_ ? kSlopeUnderGravity : INFINITY);
}

/// The slope of the steps in the second half of the trials, over that in the first.
double Growth::bend() const {
  if (trials_.size() < 3) return 1;
  const Trial& first = trials_.front();
  const Trial& middle = *std::ranges::min_element(
      trials_.begin() + 1, trials_.end() - 1, {},
      [&](const Trial& trial) { return std::abs(2 * trial.size - first.size - last().size); });
  const auto between = [](const Trial& from, const Trial& to) {
    return std::max(1e-3, (to.steps - from.steps) / std::max(1.0, to.size - from.size));
  };
  return between(middle, last()) / between(first, middle);
}

/// How often a cost doubles from the last trial to a size.
double Growth::doublings(double size, double Trial::*cost, double bend) const {
  constexpr double kBendOfAPath = 0.55;
  constexpr double kBendOfABoard = 0.85;
  const double exponential = at(size, cost) - last().*cost;
  const double power =
      std::clamp(slope(cost) * std::max(1.0, last().size - recent().size) *
                     std::log2((size + 1) / (last().size + 1)) /
                     std::max(1e-3, std::log2((last().size + 1) / (recent().size + 1))),
                 0.0, exponential);
  return std::lerp(power, exponential,
                   std::clamp((bend - kBendOfAPath) / (kBendOfABoard - kBendOfAPath), 0.0, 1.0));
}

/// The margins were fitted to some thirty games of every family, by predicting each one's later
/// trials and measured peak from its earlier trials. The errors go as the root of the doublings.
Estimate Growth::estimate(double size, double Trial::*cost) const {
  // A board may turn out to be a strip, so the low end follows the trials only so far.
  const double reach = std::min(size, 1.6 * last().size);
  const double near = doublings(reach, cost, bend());
  const double far = doublings(size, cost, 0) - doublings(reach, cost, 0);
  double low = std::max(0.0, near - 0.8 * std::sqrt(near)) + far / 2;
  // A heap adds little once there are enough of them to make every value.
  if (has_ladders_) low = 0;

  // Growth quickens as the open part of a board gets wider, which small trials do not show.
  double high = has_gravity_ ? kSlopeUnderGravity * (size - last().size)
                             : doublings(size, cost, bend() + 0.1);
  high *= 1 + 0.13 * std::max(0.0, 24 - last().steps);
  high += std::min(std::sqrt(high), 0.3 + 0.7 * std::sqrt(high));
  if (last().steps < 16 && size > last().size) high += 4;
  // One trial shows no growth at all.
  if (trials_.size() == 1) high += size - last().size;

  // A trial that was cut short tells only the least that it would have cost.
  const double shortfall = last().finished ? 0 : 1;
  const auto after = [&](double more) {
    constexpr double kMost = 900;  // A double has no room for much more.
    return std::exp2(std::min(kMost, last().*cost + more));
  };
  return {after(low), after(doublings(size, cost, bend()) + shortfall),
          after(high + 4 * shortfall)};
}

}  // namespace posdb::diagram
