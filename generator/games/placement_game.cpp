#include "generator/games/placement_game.h"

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

}  // namespace posdb
