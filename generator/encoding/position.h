#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "generator/encoding/outcome.h"

namespace posdb {

/// What one site holds. A site is a cell, a vertex, or a heap, whose state is its size.
using State = std::uint16_t;

inline constexpr State kEmpty = 0;
inline constexpr State kLeft = 1;
inline constexpr State kRight = 2;

constexpr State stone(Side side) { return side == Side::Left ? kLeft : kRight; }

/// One state for each site, in the game's own order. There is no side to move. In a game with
/// hands, those are the last two sites.
using Position = std::vector<State>;

/// The stones that Left and Right have still to put down.
using Hands = std::array<int, 2>;

inline Hands hands_of(std::span<const State> position) {
  return {position[position.size() - 2], position.back()};
}

/// A set of the states of a cell or a vertex, with a bit for each.
using States = std::uint32_t;

constexpr States just(State state) { return States{1} << state; }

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

}  // namespace posdb
