#pragma once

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

/// Every move of every game changes one site.
struct Move {
  int site = 0;
  State to = kEmpty;

  bool operator==(const Move&) const = default;
};

inline Position after(Position position, Move move) {
  assert(position[move.site] != move.to);
  position[move.site] = move.to;
  return position;
}

/// Who may change a site, and how.
enum class SiteKind : std::uint8_t {
  Cell,        ///< Empty, until a player puts their own stone on it.
  SharedCell,  ///< Empty, until either player marks it with kLeft.
  Heap,        ///< Either player makes it smaller.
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
