#pragma once

#include "formats/text/line_reader.h"
#include "generator/game/game_spec.h"

// A game as one JSON object, which names no other file. Misère play is left to an option, as it is
// with any game's name.

namespace posdb {

std::string game_in_json(const GameSpec& spec);

/// Throws InputError. The registry has yet to check that the parts agree.
GameSpec read_game_json(LineReader& in);

}  // namespace posdb
