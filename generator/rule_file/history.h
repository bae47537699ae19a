#pragma once

#include <functional>

#include "generator/rule_file/rule_file.h"

namespace posdb::rule_file {

/// Whether the sides, moving in turn from the empty board with Left first, can make a position with
/// a move of `last`, or with none. `may_pass` says whether play can go on from an earlier position.
/// Throws InputError if the stones could be cut into moves in too many ways to try.
bool can_be_played(const RuleFile& book, Position position, Side last,
                   const std::function<bool(const Position&)>& may_pass);

}  // namespace posdb::rule_file
