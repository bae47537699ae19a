#pragma once

#include <array>

#include "solver/search/hex/side_view.h"

namespace posdb::search {

/// Finds the cells of a position that are not worth a move. They follow from the sides' views, so
/// no patterns are needed.
///
/// A cell is *dead* if its colour can never matter. That is so if, in either view, its neighbours
/// are all next to each other: a chain through it could as well skip it. A side's *killers* of a
/// cell are those of its moves that leave the cell dead. Two cells that kill each other are
/// *captured*: the side answers a move on one with the other, so both might as well be its stones.
template <std::size_t Words>
class InferiorCells {
 public:
  using Set = Cells<Words>;

  /// Which pruning rules to use. Tests take one at a time.
  struct Rules {
    bool dead = true;
    bool captured = true;
  };

  void look(const HexBoard<Words>& board, const search::Node<Bitboards<Words, 2>>& state) {
    for (const Side side : kSides) views_[index(side)].look(board, state, side);
    dead_ = {};
    for (const int cell : views_[0].empty) {
      const Weakness left = weakness(views_[0], cell);
      const Weakness right = weakness(views_[1], cell);
      if (left.is_dead || right.is_dead) dead_.insert(cell);
      killers_[0][cell] = left.if_taken | right.if_lost;
      killers_[1][cell] = right.if_taken | left.if_lost;
    }
  }

  const SideView<Words>& view(Side side) const { return views_[index(side)]; }
  const Set& killers(Side side, int cell) const { return killers_[index(side)][cell]; }

  /// Puts stones on dead and captured cells until there are none, which changes no result. Returns
  /// the cells that each side captured.
  std::array<Set, 2> fill(const HexBoard<Words>& board, search::Node<Bitboards<Words, 2>>& state,
                          Rules rules) {
    std::array<Set, 2> captured;
    while (rules.dead || rules.captured) {
      look(board, state);
      if (views_[0].has_crossed || views_[1].has_crossed) break;
      if (rules.dead) state[Side::Left] |= dead_;
      Set rest = views_[0].empty - dead_;
      for (const Side side : kSides) {
        if (rules.captured) state[side] |= captured[index(side)] |= take_captured(side, rest);
      }
      if (!state.occupied().intersects(views_[0].empty)) break;
    }
    return captured;
  }

 private:
  /// In one view: the cells that leave a cell dead if the side takes one, or loses one to the
  /// other.
  struct Weakness {
    bool is_dead = false;
    Set if_taken;
    Set if_lost;
  };

  static Weakness weakness(const SideView<Words>& view, int cell) {
    const bool near = view.liberties[0].contains(cell);
    const bool far = view.liberties[1].contains(cell);
    if (near && far) return {};
    const Set& around = view.next[cell];
    if (near || far) {
      // A border is one more neighbour, which is next to its liberties.
      const Set& border = view.liberties[far ? 1 : 0];
      const Set beyond = around - border;
      Weakness found{beyond.empty(), border - Set::only(cell), beyond.is_lone() ? beyond : Set{}};
      for (const int other : beyond) found.if_taken &= view.next[other];
      return found;
    }
    Weakness found{true, view.empty - Set::only(cell), around};
    for (const int other : around) {
      const Set strangers = around - view.next[other] - Set::only(other);
      if (strangers.empty()) continue;
      found.is_dead = false;
      found.if_taken &= view.next[other];
      found.if_lost &= Set::only(other) | (strangers.is_lone() ? strangers : Set{});
      if ((found.if_taken | found.if_lost).empty()) break;
    }
    return found;
  }

  /// Takes pairs off `rest`.
  Set take_captured(Side side, Set& rest) const {
    const Set before = rest;
    for (const int cell : before) {
      for (const int other : killers(side, cell) & rest) {
        if (!rest.contains(cell) || !killers(side, other).contains(cell)) continue;
        rest.erase(cell);
        rest.erase(other);
      }
    }
    return before - rest;
  }

  std::array<SideView<Words>, 2> views_;
  Set dead_;
  std::array<std::array<Set, Set::kCapacity>, 2> killers_;
};

}  // namespace posdb::search
