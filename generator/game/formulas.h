#pragma once

#include <functional>
#include <vector>

#include "generator/game/position_set.h"

namespace posdb {

/// Where a game has ended. A mover who has neither won nor drawn where play is `over` has lost.
template <class Set>
struct EndingSets {
  Set illegal;
  Set left_has_won;   ///< With Left to move.
  Set right_has_won;  ///< With Right to move.
  Set drawn;
  Set over;
};
using Endings = EndingSets<PositionSet>;

/// The rules for all positions at once, as the diagram engine needs them. A game in which pieces
/// move has none.
struct Formulas {
  std::function<Endings(SetAlgebra&)> endings;
  /// The order of sites that keeps a decision diagram small. It depends on the game alone.
  std::function<const std::vector<int>&()> site_order;
  /// Where each site goes when the players change places. Sites that change places stand side by
  /// side in `site_order`.
  std::vector<int> mirror;
  /// False lets the engine play on past the end, which is quicker. It promises that a won position
  /// stays won or becomes illegal, and that a mover who is stuck anywhere else has lost.
  bool stops_at_end = true;
  /// False promises that there is no position to which the engine must not move: none is illegal,
  /// and none is one at which it stops.
  bool excludes_positions = true;
};

}  // namespace posdb
