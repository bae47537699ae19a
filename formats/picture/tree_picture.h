#pragma once

#include <string>

#include "generator/rules/game_tree.h"
#include "generator/rules/oracle.h"

namespace posdb {

/// Whole documents. Each node has its position and class, and winning moves are bold.
std::string tree_in_svg(const Oracle& oracle, const GameTree& tree);
std::string tree_in_dot(const Oracle& oracle, const GameTree& tree);

}  // namespace posdb
