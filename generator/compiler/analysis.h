#pragma once

#include <memory>

#include "generator/game/structure.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// Recognises the games for which there are quick methods, however a file words their rules. The
/// file is one for normal play.
Structure structure_of(const std::shared_ptr<const rule_file::RuleFile>& file);

}  // namespace posdb::compiler
