#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "generator/encoding/cell_set.h"
#include "generator/encoding/outcome.h"

namespace posdb {

/// What one site holds. A site is a cell, a vertex, or a heap, whose state is its size.
using State = std::uint16_t;

inline constexpr State kEmpty = 0;
inline constexpr State kLeft = 1;
inline constexpr State kRight = 2;

constexpr State stone(Side side) { return side == Side::Left ? kLeft : kRight; }

/// One state for each site, in the game's own order. There is no side to move.
using Position = std::vector<State>;

/// A move gives one state to a site, or to a few.
struct Move {
  static constexpr std::size_t kMostSites = 6;

  int site = 0;
  State to = kEmpty;
  std::array<std::uint16_t, kMostSites - 1>
      further{};  ///< Higher sites, rising, up to the first 0.

  constexpr bool is_single() const { return further[0] == 0; }
  constexpr int size() const {
    return 1 + static_cast<int>(std::ranges::find(further, 0) - further.begin());
  }
  template <class Visit>
  constexpr void for_each_site(Visit visit) const {
    visit(site);
    for (std::size_t i = 0; i < further.size() && further[i] != 0; ++i) visit(further[i]);
  }
  constexpr CellSet sites() const {
    CellSet all;
    for_each_site([&](int one) { all.insert(one); });
    return all;
  }

  bool operator==(const Move&) const = default;
};

inline Position after(Position position, Move move) {
  assert(position[move.site] != move.to);
  move.for_each_site([&](int site) { position[site] = move.to; });
  return position;
}

/// Who may change a site, and how.
enum class SiteKind : std::uint8_t {
  Cell,        ///< Empty, until a player puts their own stone on it.
  SharedCell,  ///< Empty, until a move fills it with kLeft.
  Heap,        ///< Either player makes it smaller.
  Coloured,    ///< Empty, until a move gives it a colour, from 1.
};

/// How many stones a site in this state adds to a position's stone count.
constexpr int stones_in(SiteKind kind, State state) {
  return kind == SiteKind::Heap ? state : static_cast<int>(state != kEmpty);
}

/// The state after the players change places.
constexpr State mirrored(SiteKind kind, State state) {
  return kind == SiteKind::Cell && state != kEmpty ? static_cast<State>(kLeft + kRight - state)
                                                   : state;
}

/// A position as the rules see it. Each encoder says what the bits mean.
struct Bitboards {
  CellSet left;
  CellSet right;

  constexpr const CellSet& operator[](Side side) const { return side == Side::Left ? left : right; }
  constexpr CellSet occupied() const { return left | right; }
  constexpr bool operator==(const Bitboards&) const = default;
};

}  // namespace posdb
