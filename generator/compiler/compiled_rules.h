#pragma once

#include <memory>

#include "generator/game/rules.h"
#include "generator/game/structure.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// What a file says, as masks on the narrowest bitboards that hold its board.
std::shared_ptr<const Rules> compile_rules(const rule_file::RuleFile& file,
                                           const Structure& structure);

}  // namespace posdb::compiler
