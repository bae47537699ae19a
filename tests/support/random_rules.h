#pragma once

#include <string>

#include "tests/support/support.h"

namespace posdb {

/// A rule file with conditions of every kind, on a board of up to seven sites. Patterns have empty
/// cells too, so that a later move can undo an ending.
std::string random_rules(Random& random);

/// The same with rewrites, guards on counts, and sometimes a third kind of stone.
std::string random_moving_rules(Random& random);

/// A game on six sites or fewer, most often with both hands and captures.
std::string random_rules_with_hands(Random& random);

/// As a table would open it: with whatever mistakes the rules have. Their first line is the board.
GamePtr stored_game(const std::string& rules, bool misere = false);

}  // namespace posdb
