#include "generator/value/thermograph.h"

#include <algorithm>
#include <map>
#include <set>

// A game's left wall is the right wall of its negative, negated; so only right walls are built.

namespace posdb {
namespace {

/// Its corners, by temperature from 0. Between them the slope is 0 or 1, and after the last it is
/// 0.
using Wall = std::map<Dyadic, Dyadic>;

Dyadic at(const Wall& wall, Dyadic t) {
  const auto after = wall.upper_bound(t);
  const auto& [since, x] = *std::prev(after);
  return after == wall.end() || after->second == x ? x : x + (t - since);
}

std::set<Dyadic> corners(const Wall& a, const Wall& b) {
  std::set<Dyadic> all;
  for (const auto& corner : a) all.insert(corner.first);
  for (const auto& corner : b) all.insert(corner.first);
  return all;
}

Wall higher(const Wall& a, const Wall& b) {
  Wall wall;
  Dyadic lead_before;
  Dyadic before;
  for (const Dyadic t : corners(a, b)) {
    const Dyadic lead = at(a, t) - at(b, t);
    if (std::min(lead, lead_before) < Dyadic() && std::max(lead, lead_before) > Dyadic()) {
      const Dyadic crossing = before + std::max(lead_before, -lead_before);
      wall[crossing] = at(a, crossing);
    }
    wall[t] = std::max(at(a, t), at(b, t));
    lead_before = lead;
    before = t;
  }
  return wall;
}

class Thermographs {
 public:
  explicit Thermographs(Values& values) : values_(values) {}

  /// Its last corner is the foot of the mast.
  const Wall& right_wall(ValueId game) {
    if (const auto known = walls_.find(game); known != walls_.end()) return known->second;
    if (const auto& simple = values_.simple(game))
      return walls_[game] = {{Dyadic(), simple->number}};
    // Cooled by t, Left's best is left(t) - t, and Right's is t - right(t).
    const Wall left = best_option(game);
    const Wall right = best_option(values_.negative(game));
    const auto gap = [&](Dyadic t) { return at(left, t) + at(right, t) - t - t; };
    Wall wall;
    Dyadic last;
    Dyadic next;
    for (const Dyadic t : corners(left, right)) {
      next = t;
      if (gap(t) <= Dyadic()) break;
      wall[last = t] = t - at(right, t);
    }
    const bool closes_slowly = gap(last) - gap(next) == next - last && next != last;
    const Dyadic temperature = last + (closes_slowly ? gap(last) : gap(last).half());
    wall[temperature] = temperature - at(right, temperature);
    return walls_[game] = wall;
  }

 private:
  Wall best_option(ValueId game) {
    const std::vector<ValueId>& options = values_.options(game).left;
    Wall best = right_wall(options[0]);
    for (const ValueId option : options) best = higher(best, right_wall(option));
    return best;
  }

  Values& values_;
  std::map<ValueId, Wall> walls_;
};

}  // namespace

Thermograph thermograph_of(Values& values, ValueId game) {
  Thermographs walls(values);
  Thermograph found;
  for (const Side side : kSides) {
    auto& corners = found.walls[index(side)];
    for (const auto& [t, x] : walls.right_wall(side == Side::Left ? values.negative(game) : game)) {
      const Dyadic value = side == Side::Left ? -x : x;
      // A wall either stands or leans, so a point between two stretches of one kind is no corner.
      if (corners.size() > 1 &&
          (corners.back().value == value) == (corners.back().value == corners.end()[-2].value))
        corners.pop_back();
      corners.push_back({t, value});
    }
  }
  return found;
}

Heat heat_of(Values& values, ValueId game) {
  if (values.is_number(game)) {
    const Dyadic x = values.stop(game, Side::Left);
    return {x, Dyadic(-1, x.exponent())};
  }
  const auto [temperature, mean] = *Thermographs(values).right_wall(game).rbegin();
  return {mean, temperature};
}

}  // namespace posdb
