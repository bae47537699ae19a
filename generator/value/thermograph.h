#pragma once

#include "generator/value/values.h"

namespace posdb {

struct Heat {
  Dyadic mean;
  /// For a number m / 2^k it is -1 / 2^k, as is usual.
  Dyadic temperature;
};

/// The corners of Left's wall and of Right's, from temperature 0 up to where they meet in the mast.
struct Thermograph {
  struct Corner {
    Dyadic temperature;
    Dyadic value;
  };
  std::array<std::vector<Corner>, 2> walls;
};

Thermograph thermograph_of(Values& values, ValueId game);

/// Reads the mean and the temperature off the game's thermograph.
Heat heat_of(Values& values, ValueId game);

}  // namespace posdb
