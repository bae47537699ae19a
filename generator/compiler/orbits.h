#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

/// A position, and who is to move in it.
struct Situation {
  Side mover = Side::Left;
  Position position;

  bool operator==(const Situation&) const = default;
  bool operator<(const Situation& other) const {
    return std::tie(mover, position) < std::tie(other.mover, other.position);
  }
};

/// Takes each situation to one that is the same for the player who is to move.
struct GameSymmetry {
  Situation operator()(const Situation& situation) const;

  std::vector<int> images;  ///< Of the sites.
  bool swaps_sides = false;
  bool swaps_stones = false;  ///< Whether the first two kinds of stone change places.
};

/// A game's symmetries and mirrors, but for the identity. A very regular board may have more.
std::vector<GameSymmetry> symmetries_and_mirrors(const Game& game);

/// The least of a situation and its images.
Situation least_image(const Situation& situation, std::span<const GameSymmetry> symmetries);

}  // namespace posdb
