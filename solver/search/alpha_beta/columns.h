#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "generator/encoding/board.h"

namespace posdb::search {

/// Sets of cells of a board with gravity. A column is a field of a word, from the bottom up, with a
/// spare bit on top so that no line wraps round:
///
///     .  .  .        3  7 11
///     .  O  .        2  6 10
///     X  X  .        1  5  9
///     O  X  O        0  4  8
///
/// Nothing here has a branch, so that a loop can do it for all the moves of a position at once.
class Columns {
 public:
  using Word = std::uint64_t;

  explicit Columns(Board board) : rows_(board.rows), stride_(board.rows + 1) {
    for (int x = 0; x < board.columns; ++x) {
      all_ |= column(x);
      bottom_ |= bit(x, board.rows - 1);
      for (int y = 0; y < board.rows; y += 2) second_cells_ |= bit(x, y);
    }
    // To reverse the columns, swap the two halves, then the halves of each half, and so on.
    std::vector<int> starts = {0};
    for (int width = board.columns; Swap & swap : swaps_) {
      swap.distance = (width + 1) / 2 * stride_;
      for (const int start : std::vector(starts)) {
        for (int x = start; x < start + width / 2; ++x) swap.cells |= column(x) | column(x) << 1;
        starts.push_back(start + (width + 1) / 2);
      }
      width /= 2;
    }
  }

  Word all() const { return all_; }
  Word column(int x) const { return ((Word{1} << rows_) - 1) << x * stride_; }
  Word bit(int x, int y) const { return Word{1} << (x * stride_ + rows_ - 1 - y); }
  /// The top row, and every second one from there down.
  Word second_cells() const { return second_cells_; }

  Word playable(Word occupied) const { return (occupied + bottom_) & all_; }
  /// In each column, the cells below the lowest of these; or all, if it has none.
  Word below(Word cells) const {
    const Word stops = cells | bottom_ << rows_;
    return (stops - bottom_) & ~stops;
  }
  /// The whole columns that have any of these.
  Word columns_of(Word cells) const {
    const Word tops = ((cells | bottom_ << rows_) - bottom_) & bottom_ << rows_;
    return tops - (tops >> rows_);
  }
  /// The spare bits go with their columns.
  Word mirrored(Word cells) const {
#pragma GCC unroll 3
    for (const Swap& swap : swaps_) {
      const Word differ = (cells ^ cells >> swap.distance) & swap.cells;
      cells ^= differ | differ << swap.distance;
    }
    return cells;
  }

  /// Joins what `along(step)` gives for the three directions that are not upright.
  template <class Along>
  Word across(Along along) const {
    return along(stride_ - 1) | along(stride_) | along(stride_ + 1);
  }
  /// The first cell of each line that lies within these.
  static Word lines(Word cells, Word step) {
    const Word pairs = cells & cells >> step;
    return pairs & pairs >> 2 * step;
  }
  Word lines(Word cells) const {
    return lines(cells, 1) | across([&](Word step) { return lines(cells, step); });
  }
  /// All the cells of the lines that start at these.
  static Word cover(Word firsts, Word step) {
    const Word pairs = firsts | firsts << step;
    return pairs | pairs << 2 * step;
  }

  /// The cells, on the board or not, that would make four in a row with these stones.
  Word wins(Word stones) const {
    return (stones << 1 & stones << 2 & stones << 3) | across([&](Word step) {
             const Word behind = stones << step & stones << 2 * step;
             const Word ahead = stones >> step & stones >> 2 * step;
             return (behind & (stones << 3 * step | stones >> step)) |
                    (ahead & (stones >> 3 * step | stones << step));
           });
  }

 private:
  struct Swap {
    Word cells = 0;
    Word distance = 0;
  };

  Word rows_;
  Word stride_;
  Word all_ = 0;
  Word bottom_ = 0;
  Word second_cells_ = 0;
  std::array<Swap, 3> swaps_{};
};

}  // namespace posdb::search
