#include "generator/families/placement_game.h"

#include <fmt/format.h>

#include "generator/game/explanation.h"

namespace posdb {

bool PlacementGame::legal(const Bitboards& boards) const {
  return !(reached(boards.left, Side::Left) && reached(boards.right, Side::Right));
}

std::optional<Outcome> PlacementGame::ending(const Bitboards& boards) const {
  for (const Side side : kSides) {
    if (reached(boards[side], side)) return won_by(spec().misere ? opponent(side) : side);
  }
  if (boards.occupied() == cells_) return Outcome::D;
  return std::nullopt;
}

std::vector<Move> PlacementGame::moves(const Bitboards& boards, Side side) const {
  if (ending(boards)) return {};
  return placements(cells_ - boards.occupied(), stone(side));
}

Endings PlacementGame::endings(SetAlgebra& sets) const {
  const PositionSet left = reached(sets, Side::Left);
  const PositionSet right = reached(sets, Side::Right);
  PositionSet full = sets.all();
  for (int cell = 0; cell < sites(); ++cell) full &= ~sets.is(cell, kEmpty);
  return {.illegal = left & right,
          .left_has_won = spec().misere ? right : left,
          .right_has_won = spec().misere ? left : right,
          .drawn = full & ~left & ~right};
}

Wording PlacementGame::wording() const {
  Wording words;
  for (const Side side : kSides) {
    words.moves[index(side)] =
        fmt::format("places {} on an empty {}", letters()[stone(side)], site_in_words(spec()));
    words.endings.push_back(fmt::format("{} {} if {}", name(side), spec().misere ? "loses" : "wins",
                                        goal_in_words(side)));
  }
  if (can_be_drawn()) words.endings.emplace_back("otherwise, a full board is a draw");
  return words;
}

Reason PlacementGame::why_illegal(const Position& position) const {
  const Bitboards boards = encoder().encode(position);
  if (legal(boards)) return {};
  return {fmt::format("play stops at the first ending, but here {} and {}",
                      goal_in_words(Side::Left), goal_in_words(Side::Right)),
          goal_stones(boards.left, Side::Left) | goal_stones(boards.right, Side::Right)};
}

Reason PlacementGame::why_over(const Position& position) const {
  const Bitboards boards = encoder().encode(position);
  for (const Side side : kSides) {
    if (reached(boards[side], side)) return {goal_in_words(side), goal_stones(boards[side], side)};
  }
  return {boards.occupied() == cells_ ? "the board is full" : "", {}};
}

std::string PlacementGame::goal_in_words(Side side) const {
  return fmt::format("{} reaches its goal", letters()[stone(side)]);
}

CellSet PlacementGame::goal_stones(const CellSet& stones, Side side) const {
  CellSet needed = stones;
  for (const int cell : stones) {
    needed.erase(cell);
    if (!reached(needed, side)) needed.insert(cell);
  }
  return needed;
}

}  // namespace posdb
