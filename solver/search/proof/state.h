#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "generator/encoding/cell_set.h"
#include "generator/encoding/outcome.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// A position as a search keeps it, with the question about it.
template <std::size_t Words>
struct State {
  std::array<Cells<Words>, 2> stones;  ///< Left's and Right's.
  Side mover;
  bool must_win;  ///< Or else a draw will do.

  const Cells<Words>& operator[](Side side) const { return stones[index(side)]; }
  Cells<Words>& operator[](Side side) { return stones[index(side)]; }
  Cells<Words> occupied() const { return stones[0] | stones[1]; }

  /// The question about a game of cells.
  static State of(const Question& question) {
    State state{{}, question.mover, question.least == Result::Win};
    for (int cell = 0; cell < std::ssize(question.position); ++cell) {
      if (question.position[cell] != kEmpty)
        state.stones[question.position[cell] - kLeft].insert(cell);
    }
    return state;
  }

  /// The high bits are the best.
  std::uint64_t hash() const {
    std::uint64_t hash = 2 * index(mover) + static_cast<std::uint64_t>(must_win);
    for (const Cells<Words>& own : stones) {
      for (std::size_t i = 0; i < Words; ++i)
        hash = ((hash ^ hash >> 29) + own.word(i)) * 0x9E3779B97F4A7C15;
    }
    return hash;
  }
  bool operator==(const State&) const = default;
};

/// Calls `use` with a number of words that holds so many cells, as a constant.
template <class Use>
auto with_words_for(int cells, Use use) {
  if (cells <= 64) return use(std::integral_constant<std::size_t, 1>{});
  if (cells <= 128) return use(std::integral_constant<std::size_t, 2>{});
  return use(std::integral_constant<std::size_t, CellSet::kWords>{});
}

}  // namespace posdb::search
