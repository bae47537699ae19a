#pragma once

#include "generator/value/values.h"

namespace posdb {

struct Heat {
  Dyadic mean;
  /// For a number m / 2^k it is -1 / 2^k, as is usual.
  Dyadic temperature;
};

/// Reads the mean and the temperature off the game's thermograph.
Heat heat_of(Values& values, ValueId game);

}  // namespace posdb
