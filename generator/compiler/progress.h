#pragma once

#include <functional>
#include <utility>

#include "generator/rule_file/rule_file.h"

// A measure gives each site a weight for each state, and a position the sum. If no move lowers some
// measure, then a move that raises it can never be part of a cycle.

namespace posdb::compiler {

using Measure = std::function<int(int site, State state)>;

/// The least and the most by which a rewrite can change a measure, in a game with so many states.
std::pair<int, int> change_of(const Measure& measure, const rule_file::Rewrite& rewrite,
                              int states);

/// Whether some move raises a measure, and whether some move lowers it.
struct Trend {
  /// 1 if it only rises, -1 if it only falls, and otherwise 0.
  int sign() const { return static_cast<int>(rises) - static_cast<int>(falls); }

  bool rises = false;
  bool falls = false;
};

/// Of the number of sites that are in some states, with any such stones in hand.
Trend trend_of_count(const rule_file::RuleFile& file, States states);

/// False promises that no position ever comes again, even if a side moves twice in a row. It tries
/// the number of each kind of stone, and how far that kind has gone across or down the board.
bool can_repeat(const rule_file::RuleFile& file);

}  // namespace posdb::compiler
