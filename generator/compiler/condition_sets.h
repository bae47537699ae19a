#pragma once

#include <vector>

#include "generator/game/formulas.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// Where a game has ended. The sets on the way stay small if `sets` keeps its sites in this order.
Endings endings_of(const rule_file::RuleFile& file, const std::vector<int>& order,
                   SetAlgebra& sets);

}  // namespace posdb::compiler
