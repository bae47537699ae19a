#pragma once

// Facts about a game that follow from its rules, whatever its sites hold.

#include <algorithm>
#include <cstdlib>

#include "generator/game/rules.h"

namespace posdb {

/// Whether a site that holds a stone never changes again, so that moves only fill empty ones.
inline bool only_places(const Rules& rules) {
  return rules.open_sites(Position(rules.encoder().sites(), kLeft)).empty();
}

/// How far play has gone in a position with this many stones: how many have come, or gone.
inline int stones_played(const Rules& rules, int stones) {
  return std::abs(stones - rules.encoder().stones(rules.start()));
}

/// No position gives a side more moves than this, unless pieces move. With heaps, play only takes
/// moves away, so the start has the most.
inline std::size_t most_moves(const Rules& rules) {
  const auto most = [&](Side side) {
    return (only_places(rules) ? rules.placements(side) : rules.moves(rules.start(), side)).size();
  };
  return std::max(most(Side::Left), most(Side::Right));
}

}  // namespace posdb
