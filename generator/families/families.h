#pragma once

#include "generator/game/game.h"

namespace posdb {

// Each takes a spec that a Registry has checked.
GamePtr make_hex(const GameSpec& spec);
GamePtr make_line_game(const GameSpec& spec);
GamePtr make_colouring_game(const GameSpec& spec, SiteKind kind, Exclusion exclusion);
GamePtr make_col(const GameSpec& spec);
GamePtr make_snort(const GameSpec& spec);
GamePtr make_node_kayles(const GameSpec& spec);
GamePtr make_nim(const GameSpec& spec);

/// `rules` is the text of a rule file. Throws InputError, with the line.
GamePtr make_game_by_rules(const GameSpec& spec, std::string_view rules);
GamePtr make_user_game(const GameSpec& spec);
/// Throws InputError for what is likely a mistake in the rules.
void check_user_game(const GameSpec& spec);
GamePtr make_connect_four(const GameSpec& spec);
GamePtr make_y(const GameSpec& spec);
GamePtr make_maker_breaker(const GameSpec& spec);
GamePtr make_notakto(const GameSpec& spec);
GamePtr make_nogo(const GameSpec& spec);
GamePtr make_domineering(const GameSpec& spec);
GamePtr make_cram(const GameSpec& spec);
GamePtr make_arc_kayles(const GameSpec& spec);
GamePtr make_graph_colouring(const GameSpec& spec);

}  // namespace posdb
