#pragma once

#include "generator/value/values.h"

namespace posdb {

/// How many ups a game is worth: 2 for ↑↑*, and 1/2 for {↑↑|↓}. Nothing unless the game is
/// all-small, which is to say that wherever one side has a move, the other has too.
std::optional<ValueId> atomic_weight_of(Values& values, ValueId game);

}  // namespace posdb
