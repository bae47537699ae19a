#pragma once

#include <array>
#include <vector>

#include "generator/game/structure.h"
#include "solver/search/proof/node.h"

namespace posdb::search {

/// A Crossing, on bitboards.
template <std::size_t Words>
struct HexBoard {
  using Set = Cells<Words>;

  explicit HexBoard(const Crossing& crossing) : all(Set::first(crossing.touching.size())) {
    for (const int cell : all) touching.push_back(Set::of(crossing.touching.neighbours(cell)));
    for (std::size_t side = 0; side < 2; ++side)
      borders[side] = {Set::of(crossing.borders[side][0]), Set::of(crossing.borders[side][1])};
  }

  Set all;
  std::vector<Set> touching;
  std::array<std::array<Set, 2>, 2> borders;
};

/// A position as one side sees it. The other's stones are gone, and its own are chains, each known
/// by its liberties: the empty cells beside it. Chains 0 and 1 are its borders, with the stones on
/// them. Either side's view alone tells who wins a full board.
template <std::size_t Words>
struct SideView {
  using Set = Cells<Words>;

  void look(const HexBoard<Words>& board, const search::Node<Bitboards<Words, 2>>& state,
            Side side) {
    empty = board.all - state.occupied();
    liberties.clear();
    Set loose = state[side];
    // Takes the stones that are joined to some of `reach` off `loose`, and gives all that they
    // touch.
    const auto flood = [&](Set reach) {
      for (Set fresh; !(fresh = reach & loose).empty();) {
        loose = loose - fresh;
        for (const int stone : fresh) reach |= board.touching[stone];
      }
      return reach;
    };
    const auto& [near, far] = board.borders[index(side)];
    liberties.push_back(flood(near) & empty);
    has_crossed = (state[side] - loose).intersects(far);
    liberties.push_back(flood(far) & empty);
    while (!loose.empty()) {
      if (const Set own = flood(Set::only(*loose.begin())) & empty; !own.is_lone())
        liberties.push_back(own);
    }
    for (const int cell : empty) next[cell] = board.touching[cell] & empty;
    for (const Set& own : liberties) {
      for (const int cell : own) next[cell] |= own - Set::only(cell);
    }
  }

  Set empty;
  bool has_crossed = false;
  std::vector<Set> liberties;
  /// For each empty cell, those that touch it or share a chain with it.
  std::array<Set, Set::kCapacity> next;
};

}  // namespace posdb::search
