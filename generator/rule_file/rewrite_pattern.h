#pragma once

#include <string_view>
#include <vector>

#include "generator/rule_file/lattice.h"
#include "generator/rule_file/rewrite.h"

namespace posdb::rule_file {

/// A rewrite that is not yet on a board. Its sites are the places of `marks`, in which those off
/// the board come last.
struct RewritePattern {
  Lattice::Pattern marks;
  Rewrite rewrite;
  int arrival = Route::kNone;  ///< The place that gets a stone, from which a second step starts.

  /// On some sites, one for each place that is on the board.
  Rewrite on(const std::vector<int>& sites) const;
};

/// All that a text such as "X(.). -> .(.)X" stands for, with each run up to `longest` cells long.
/// `letters` has one for each state. Throws InputError, with the cause.
std::vector<RewritePattern> read_rewrite_patterns(std::string_view text, std::string_view letters,
                                                  int longest);

}  // namespace posdb::rule_file
