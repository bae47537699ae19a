#pragma once

#include <optional>
#include <vector>

#include "generator/game/game.h"

namespace posdb::sequence {

/// An impartial game on a row of sites. A move fills a run of them, and puts those within `reach`
/// of it out of play, so that it leaves at most two rows: this is an octal game. Kayles (0.77) has
/// the lengths 1 and 2. Node Kayles on a path (0.137) has the length 1, and the reach 1.
struct OctalGame {
  /// What the compiled rules come to, if they are such a game.
  static std::optional<OctalGame> of(const Game& game);

  /// As much of it as shows on so short a row.
  OctalGame on_row(int sites) const;
  /// The most sites that a move takes out of play. It is the number of digits in the octal code.
  int longest_move() const { return (lengths.empty() ? 0 : lengths.back()) + 2 * reach; }
  /// Extends a list of the nimbers of the rows of 0, 1, 2... sites, as far as this one.
  void extend(std::vector<int>& nimbers, int sites) const;

  auto operator<=>(const OctalGame&) const = default;

  std::vector<int> lengths;  ///< In rising order.
  int reach = 0;
};

}  // namespace posdb::sequence
