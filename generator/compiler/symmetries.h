#pragma once

#include <vector>

#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// Some automorphisms of the board that keep the rules, other than the identity, each as the sites'
/// images. On a very regular board there may be more.
std::vector<std::vector<int>> symmetries_of(const rule_file::RuleFile& file);

/// Whether the rules are the same once the sites go to their images, which keep the board's edges,
/// and the players change places with their stones.
bool is_mirror(const rule_file::RuleFile& file, const std::vector<int>& images);

std::vector<int> identity(int sites);

}  // namespace posdb::compiler
