#pragma once

// Facts about a game that follow from its rules, whatever its sites hold.

#include "generator/game/rules.h"

namespace posdb {

/// Whether a site that holds a stone never changes again, so that moves only fill empty ones.
inline bool only_places(const Rules& rules) {
  return rules.open_sites(Position(rules.encoder().sites(), kLeft)).empty();
}

}  // namespace posdb
