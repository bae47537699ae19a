#pragma once

#include "generator/game/game.h"
#include "generator/rule_file/origin.h"

namespace posdb {

// The families in which pieces move. Each throws InputError for a board that does not suit it.

Game make_clobber(const GameSpec& spec, Origin origin);
Game make_konane(const GameSpec& spec, Origin origin);
Game make_toads(const GameSpec& spec, Origin origin);
Game make_breakthrough(const GameSpec& spec, Origin origin);
Game make_amazons(const GameSpec& spec, Origin origin);
Game make_quixo(const GameSpec& spec, Origin origin);

/// The rule file for "6" or "9" men. Throws InputError.
std::string morris_rules(std::string_view men);

}  // namespace posdb
