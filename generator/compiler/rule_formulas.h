#pragma once

#include <memory>

#include "generator/game/formulas.h"
#include "generator/game/structure.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

Formulas formulas_of(const std::shared_ptr<const rule_file::RuleFile>& file,
                     const Structure& structure);

}  // namespace posdb::compiler
