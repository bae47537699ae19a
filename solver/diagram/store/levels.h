#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <vector>

#include "formats/table/diagram_layout.h"

namespace posdb::diagram {

/// Twins, two cells that change places in the mirror, share a level, with these nine states. The
/// first three are also a lone cell's; then come the other full states, and the half-empty ones.
inline constexpr std::array<std::array<State, 2>, 9> kTwinStates = {{{kEmpty, kEmpty},
                                                                     {kLeft, kLeft},
                                                                     {kRight, kRight},
                                                                     {kLeft, kRight},
                                                                     {kRight, kLeft},
                                                                     {kLeft, kEmpty},
                                                                     {kEmpty, kRight},
                                                                     {kRight, kEmpty},
                                                                     {kEmpty, kLeft}}};

constexpr std::size_t twin_state(State first, State second) {
  std::size_t state = 0;
  while (kTwinStates[state] != std::array{first, second}) ++state;
  return state;
}

inline constexpr auto kMirrorStates = [] {
  std::array<std::uint8_t, kTwinStates.size()> states{};
  for (std::size_t state = 0; state < states.size(); ++state) {
    const auto [first, second] = kTwinStates[state];
    states[state] = twin_state(mirrored(SiteKind::Cell, second), mirrored(SiteKind::Cell, first));
  }
  return states;
}();

/// The sites that a node tests: one, or twins.
struct Level {
  /// Where a move leads, if Left makes it and if Right does.
  struct Successors {
    std::size_t left;
    std::size_t right;
  };

  /// A move whose first level this is.
  struct Placement {
    State to;
    std::vector<std::size_t> further;  ///< Its other levels, rising.

    bool operator==(const Placement&) const = default;
  };

  SiteKind kind;
  std::vector<int> sites;
  std::size_t states;
  /// Whether a move leads from each state to every lower one, for both sides, as on a heap.
  bool is_ladder = false;
  std::array<std::vector<Placement>, 2> placements;  ///< Left's and Right's, on a lone cell.

  bool is_twin() const { return sites.size() == 2; }
  std::size_t state_of(const Position& position) const {
    return is_twin() ? twin_state(position[sites[0]], position[sites[1]]) : position[sites[0]];
  }

  /// How many moves can follow one another from a state; and from any.
  std::size_t moves(std::size_t state) const {
    if (is_ladder) return state;
    return is_twin() ? std::ranges::count(kTwinStates[state], kEmpty)
                     : static_cast<std::size_t>(state == kEmpty);
  }
  std::size_t most_moves() const { return is_ladder ? states - 1 : sites.size(); }

  /// For twins and ladders. `move` is less than moves(state).
  Successors successors(std::size_t state, std::size_t move) const {
    assert(move < moves(state));
    if (is_ladder) return {state - 1 - move, state - 1 - move};

    const auto [first, second] = kTwinStates[state];
    if (first == kEmpty && move == 0)
      return {twin_state(kLeft, second), twin_state(kRight, second)};
    return {twin_state(first, kLeft), twin_state(first, kRight)};
  }
};

using Levels = std::vector<Level>;

/// The order for a table of all that can follow `root`.
SiteOrder site_order_from(const Game& game, const Position& root);

Levels levels_of(const Game& game, const SiteOrder& order);

}  // namespace posdb::diagram
