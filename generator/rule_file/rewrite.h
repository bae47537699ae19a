#pragma once

#include <optional>
#include <vector>

#include "generator/encoding/move.h"
#include "generator/rule_file/condition.h"

namespace posdb::rule_file {

/// Gives a site a state: a fixed one, or whatever another site held.
struct Write {
  static constexpr int kFixed = -1;

  bool is_carried() const { return from != kFixed; }
  auto operator<=>(const Write&) const = default;

  int site;
  State to = kEmpty;
  int from = kFixed;
};

/// One move at one place on the board. "XO -> .X" on a1 and b1 needs a1 to be X and b1 to be O, and
/// writes empty on a1 and X on b1.
///
/// What a written site held is either carried to just one other, or known from `needs`. So a
/// rewrite loses nothing, and can be taken back.
struct Rewrite {
  static constexpr int kAlways = -1;

  auto operator<=>(const Rewrite&) const = default;

  Route route;
  Term needs;
  std::vector<Write> writes;  ///< In the order of their sites.
  int guard = kAlways;        ///< Which of the file's guards must hold too.
};

/// The states that a term allows a site.
States allowed(const Term& term, int site);

/// How many more sites surely hold a stone after a rewrite than before.
int stones_added(const Rewrite& rewrite, State stone);

/// The site at which it puts a stone down, or the last if there are several.
std::optional<int> arrival_of(const Rewrite& rewrite, State stone);

/// What takes a rewrite back. It has no route and no guard.
Rewrite reversed(const Rewrite& rewrite);

/// The two as one, if the second can follow the first. It has the route and guard of the first.
std::optional<Rewrite> followed_by(const Rewrite& first, const Rewrite& second);

/// The same rewrite once each site has gone to its image, and perhaps the first two kinds of stone
/// have changed places. Its route and its guard stay.
Rewrite moved(Rewrite rewrite, const std::vector<int>& images, bool swaps_stones);

}  // namespace posdb::rule_file
