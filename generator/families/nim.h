#pragma once

#include "generator/game/game.h"

namespace posdb {

/// The one family that is not a rule file. Throws InputError if the heaps are too large.
Game make_nim(const GameSpec& spec);

}  // namespace posdb
