#pragma once

#include "generator/game/presentation.h"
#include "generator/rule_file/rule_file.h"

// A rule file in words, so that a player can read any game's rules, and they are the ones played.

namespace posdb::rule_file {

Wording wording_of(const RuleFile& file);

/// These take any position, and give no words if they do not apply.
Reason why_illegal(const RuleFile& file, const Position& position);
Reason why_over(const RuleFile& file, const Position& position);

}  // namespace posdb::rule_file
