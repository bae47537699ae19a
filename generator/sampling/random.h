#pragma once

#include <random>

#include "generator/game/game.h"

namespace posdb {

/// The standard fixes this engine's sequence, so a seed means the same everywhere.
using Random = std::mt19937_64;

/// 0 to size - 1, shuffled.
std::vector<int> random_order(int size, Random& random);

/// A position to test with; not uniform. Most come from a random number of random moves by random
/// sides, which covers every stone count. The others are any arrangement, legal or not.
Position random_position(const Game& game, const Position& root, Random& random);
inline Position random_position(const Game& game, Random& random) {
  return random_position(game, game.start(), random);
}

}  // namespace posdb
