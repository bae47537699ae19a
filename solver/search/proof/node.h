#pragma once

#include <cstdint>
#include <type_traits>

#include "generator/encoding/bitboards.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// A position as a search keeps it, with the question about it.
template <class Boards>
struct Node {
  static Node of(const Question& question) {
    return {Boards::of(question.position), question.mover, question.least == Result::Win};
  }

  /// A side's stones, where each has its own.
  const typename Boards::Sites& operator[](Side side) const { return boards.planes[index(side)]; }
  typename Boards::Sites& operator[](Side side) { return boards.planes[index(side)]; }
  typename Boards::Sites occupied() const { return boards.occupied(); }

  std::uint64_t hash() const {
    return boards.hash(2 * index(mover) + static_cast<std::uint64_t>(must_win));
  }
  bool operator==(const Node&) const = default;

  Boards boards;
  Side mover;
  bool must_win;  ///< Or else a draw will do.
};

/// Calls `use` with a number of words that holds so many cells, as a constant.
template <class Use>
auto with_words_for(int cells, Use use) {
  if (cells <= 64) return use(std::integral_constant<std::size_t, 1>{});
  if (cells <= 128) return use(std::integral_constant<std::size_t, 2>{});
  return use(std::integral_constant<std::size_t, CellSet::kWords>{});
}

}  // namespace posdb::search
