#pragma once

#include "generator/rules/game.h"

namespace posdb {

// Each takes a spec that a Registry has checked.
GamePtr make_hex(const GameSpec& spec);
GamePtr make_line_game(const GameSpec& spec);
GamePtr make_colouring_game(const GameSpec& spec, SiteKind kind, Exclusion exclusion);
GamePtr make_col(const GameSpec& spec);
GamePtr make_snort(const GameSpec& spec);
GamePtr make_node_kayles(const GameSpec& spec);
GamePtr make_nim(const GameSpec& spec);

}  // namespace posdb
