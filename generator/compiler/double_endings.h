#pragma once

#include "generator/game/game.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// False promises that no move meets two endings at once.
bool may_meet_two_endings(const rule_file::RuleFile& file);

/// Throws InputError, asking for `both`, unless it can show that no move meets two endings. The
/// games differ only in that such a position is illegal in the first, and a draw in the second.
void refuse_double_endings(const Game& forbidding, const Game& allowing);

}  // namespace posdb::compiler
