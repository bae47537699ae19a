#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "generator/game/game.h"
#include "posdb/error.h"

// Boards as arrays hold them: 1 for Left, -1 for Right and 0 for an empty cell; or else heap sizes,
// or colours from 1.

namespace posdb {

constexpr int number_of(SiteKind kind, State state) {
  return kind == SiteKind::Cell && state == kRight ? -1 : state;
}

/// Whether the numbers count stones, so that a byte may not hold them.
inline bool numbers_are_counts(const Game& game) { return game.kind() == SiteKind::Heap; }

/// Rows and columns if the cells form a rectangle, or else the number of sites.
inline std::vector<std::size_t> board_shape(const Game& game) {
  const Board board = game.spec().board;
  if (board.triangle || board.rows == 0) return {static_cast<std::size_t>(game.sites())};
  return {static_cast<std::size_t>(board.rows), static_cast<std::size_t>(board.columns)};
}

/// Of boards that stand one after another. Throws InputError for a number that is no state.
template <class Number>
std::vector<State> states_of(const Game& game, std::span<const Number> boards) {
  const bool counts = numbers_are_counts(game);
  const int colours = game.kind() == SiteKind::Coloured ? game.encoder().states(0) - 1 : 1;
  const auto is_bad = [least = counts || colours > 2 ? 0 : -1,
                       most = counts ? UINT16_MAX : colours](int number) {
    return static_cast<int>(number < least) | static_cast<int>(number > most);
  };
  const State right = game.kind() == SiteKind::SharedCell ? kLeft : kRight;
  std::vector<State> states(boards.size());
  int any_bad = 0;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    any_bad |= is_bad(boards[i]);
    states[i] = boards[i] < 0 ? right : static_cast<State>(boards[i]);
  }
  if (any_bad == 0) return states;
  throw InputError(
      fmt::format("a board holds {}, where {}", int{*std::ranges::find_if(boards, is_bad)},
                  counts        ? "heap sizes belong"
                  : colours > 1 ? fmt::format("colours from 1 to {} and 0 belong", colours)
                                : "only 1 (Left), -1 (Right) and 0 belong"));
}

}  // namespace posdb
