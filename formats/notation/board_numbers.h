#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "generator/game/game.h"
#include "posdb/error.h"

// Boards as arrays hold them: 1 for Left, -1 for Right and 0 for an empty cell, and where
// pieces move from 2 up for other things, such as an arrow; or else heap sizes, or colours from 1.
// In a game with hands, a board is flat, and ends with the stones in each.

namespace posdb {

/// Whether the first two kinds of stone are Left's and Right's.
inline bool numbers_are_sides(const Game& game) {
  return game.kind() == SiteKind::Cell ||
         (game.kind() == SiteKind::Coloured && game.structure().pieces_move);
}

inline int number_at(const Game& game, const Position& position, int site) {
  const State state = position[site];
  if (state < kRight || site >= game.cells() || !numbers_are_sides(game)) return state;
  return state == kRight ? -1 : state - 1;
}

/// Whether the numbers count stones, so that a byte may not hold them.
inline bool numbers_are_counts(const Game& game) { return game.kind() == SiteKind::Heap; }

/// Rows and columns if the cells form a rectangle, or else the number of sites.
inline std::vector<std::size_t> board_shape(const Game& game) {
  const Board board = game.spec().board;
  if (!board.is_rectangle() || board.rows == 0 || game.has_hands())
    return {static_cast<std::size_t>(game.sites())};
  return {static_cast<std::size_t>(board.rows), static_cast<std::size_t>(board.columns)};
}

/// That of an array with an entry for each move: as the board, or where pieces move, a row for each
/// site that a piece leaves and a column for each that it reaches.
inline std::vector<std::size_t> move_shape(const Game& game) {
  const std::size_t sites = game.cells();
  return game.structure().pieces_move ? std::vector{sites, sites} : board_shape(game);
}

inline std::size_t move_entries(const Game& game) {
  const std::size_t sites = game.cells();
  return game.structure().pieces_move ? sites * sites : sites;
}

/// Calls `visit` with each entry of such an array that a move counts for. One that only puts stones
/// down, or takes a piece off the board, goes from each of its sites to the same.
template <class Visit>
void for_each_entry(const Game& game, const Move& move, Visit visit) {
  const Route route = move.route();
  if (route.from != Route::kNone)
    return visit(route.from * game.cells() + (route.to == Route::kNone ? route.from : route.to));
  const int step = game.structure().pieces_move ? game.cells() + 1 : 1;
  for (const Change change : move) {
    if (change.site != move.captured()) visit(change.site * step);
  }
}

/// Throws InputError for a number that is no state.
template <class Number>
std::vector<State> states_of_cells(const Game& game, std::span<const Number> boards) {
  const bool counts = numbers_are_counts(game);
  const int colours = game.kind() == SiteKind::Coloured ? game.encoder().states(0) - 1 : 1;
  const int others = numbers_are_sides(game) ? std::max(0, colours - 2) : 0;
  const int least = others == 0 && (counts || colours > 2) ? 0 : -1;
  const int most = counts ? UINT16_MAX : others > 0 ? 1 + others : colours;
  const auto is_bad = [=](int number) {
    return static_cast<int>(number < least) | static_cast<int>(number > most);
  };
  const State right = game.kind() == SiteKind::SharedCell ? kLeft : kRight;
  std::vector<State> states(boards.size());
  int any_bad = 0;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    any_bad |= is_bad(boards[i]);
    const int skipped = static_cast<int>(others > 0 && boards[i] > 1);
    states[i] = boards[i] < 0 ? right : static_cast<State>(boards[i] + skipped);
  }
  if (any_bad == 0) return states;
  std::string allowed = "only 1 (Left), -1 (Right) and 0";
  if (counts) allowed = "heap sizes";
  if (colours > 1) allowed = fmt::format("colours from 1 to {} and 0", colours);
  if (others > 0) allowed = fmt::format("only numbers from -1 to {}", most);
  throw InputError(fmt::format("a board holds {}, where {} belong",
                               int{*std::ranges::find_if(boards, is_bad)}, allowed));
}

/// Of whole boards that stand one after another. Throws InputError for a number that is no state.
template <class Number>
std::vector<State> states_of(const Game& game, std::span<const Number> boards) {
  if (!game.has_hands()) return states_of_cells(game, boards);
  const std::size_t sites = game.sites();
  std::vector<State> states;
  states.reserve(boards.size());
  for (; boards.size() >= sites; boards = boards.subspan(sites)) {
    const std::vector<State> cells = states_of_cells(game, boards.first(game.cells()));
    states.insert(states.end(), cells.begin(), cells.end());
    for (const Number hand : boards.first(sites).last(2)) {
      if (hand < 0 || hand > game.encoder().hand())
        throw InputError(fmt::format("a hand holds {}, where a number from 0 to {} belongs",
                                     int{hand}, game.encoder().hand()));
      states.push_back(static_cast<State>(hand));
    }
  }
  return states;
}

}  // namespace posdb
