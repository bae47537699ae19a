#pragma once

#include <algorithm>

#include "formats/table/dense_layout.h"
#include "formats/table/table_reader.h"

namespace posdb {

/// Whether a table has every legal arrangement. One that is solved from the start may not: where
/// pieces move, that leaves out the counts which play cannot reach.
inline bool is_whole(const TableReader& table) {
  const Game& game = table.game();
  if (table.is_book() || game.has_hands() || table.header().root != game.start()) return false;
  const auto* const dense = dynamic_cast<const DenseLayout*>(&table.layout());
  return dense == nullptr || (std::ranges::max(dense->shape().least) == 0 &&
                              std::ranges::min(dense->shape().most) ==
                                  std::ssize(game.rules().open_sites(game.start())));
}

/// Whether `result` may be asked. After a move out of turn, a table with hands may have the result
/// of the side that is to move, and not the other's.
inline bool has_result(const TableReader& table, const Position& position, Side mover) {
  const Game& game = table.game();
  return table.knows(position) || (game.has_hands() && game.rules().legal(position) &&
                                   table.layout().half_entry(position, mover));
}

}  // namespace posdb
