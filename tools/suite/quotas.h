#pragma once

#include "tools/suite/picker.h"

// Shares a sample among results and stone counts, and says why it fell short.

namespace posdb::suite {

struct Picked {
  Picker::Tally tally;
  std::string imbalance;  ///< Why a balanced selection is smaller than it might be, if it is.
};

/// One pass counts the results, and a second takes equally many of each. One tier of several may
/// have a single result.
Picked pick_balanced(const Picker& picker, const Candidates& candidates, Results possible,
                     Picker::Quota quota, bool is_one_tier, const Picker::Emit& emit);

/// Picks from some tiers, with a seed that is varied by a number, and with so much patience.
using PickFrom = std::function<Picked(const std::vector<int>&, std::uint64_t, std::uint64_t)>;

/// From all the tiers at once, or from each in turn, as the selection says.
Shortfall pick_from_tiers(const std::vector<int>& tiers, const Selection& selection,
                          std::uint64_t tries, const PickFrom& pick);

}  // namespace posdb::suite
