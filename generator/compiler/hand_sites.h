#pragma once

#include "generator/encoding/bitboards.h"

namespace posdb::compiler {

/// On bitboards, the stones in hand stand on sites past the board: Left's row first, and then
/// Right's. So a count of stones takes them in with a wider mask.
struct HandSites {
  constexpr int sites() const { return cells + 2 * hand; }
  constexpr int first(Side side) const { return cells + static_cast<int>(index(side)) * hand; }

  template <class Boards>
  void fill(Boards& boards, Hands hands) const {
    for (const Side side : kSides) {
      for (int i = 0; i < hands[index(side)]; ++i) boards.set(first(side) + i, stone(side));
    }
  }

  template <class Boards>
  bool is_empty(const Boards& boards, Side side) const {
    return boards.at(first(side)) == kEmpty;
  }

  template <class Boards>
  void take_one(Boards& boards, Side side) const {
    using Sites = typename Boards::Sites;
    const int held = (boards.sites_in(just(stone(side))) - Sites::first(cells)).size();
    boards.set(first(side) + held - 1, kEmpty);
  }

  int cells;
  int hand;  ///< The stones of a full one.
};

}  // namespace posdb::compiler
