#pragma once

#include <string_view>

#include "generator/game/game.h"
#include "generator/rule_file/origin.h"

// From a rule file to a game. The file is read once, and each part of the game follows from it:
//
//     text  ->  RuleFile  ->  Structure     analysis
//                         ->  Rules         compiled_rules
//                         ->  Formulas      rule_formulas
//                         ->  Presentation  here, and rule_file/wording

namespace posdb::compiler {

/// `spec` has the board's sites. Throws InputError, with the line.
Game compile(const GameSpec& spec, std::string_view text, Origin origin);

}  // namespace posdb::compiler
