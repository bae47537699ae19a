#pragma once

#include <optional>
#include <vector>

#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// A way for the players to change places. Left to move in a position is then the same as Right to
/// move in its image.
struct Mirror {
  std::vector<int> images;   ///< Of the sites. They keep the board's edges.
  bool swaps_stones = true;  ///< Whether the first two kinds of stone change places too.
};

/// Some automorphisms of the board that keep the rules, other than the identity, each as the sites'
/// images. On a very regular board there may be more.
std::vector<std::vector<int>> symmetries_of(const rule_file::RuleFile& file);

bool is_mirror(const rule_file::RuleFile& file, const Mirror& mirror);
/// Some of the game's mirrors. Any that leave the sites in place come first.
std::vector<Mirror> mirrors_of(const rule_file::RuleFile& file);

std::vector<int> identity(int sites);

}  // namespace posdb::compiler
