#pragma once

#include <string>
#include <vector>

namespace posdb {

/// A rectangle of cells, numbered row by row from the top left; or the half of a square in which
/// each row is a cell shorter than the last.
struct Board {
  int columns = 0;
  int rows = 0;
  bool triangle = false;

  constexpr int cells() const { return cell(0, rows); }
  constexpr int row_length(int y) const { return triangle ? columns - y : columns; }
  constexpr int cell(int x, int y) const {
    return y * columns - (triangle ? y * (y - 1) / 2 : 0) + x;
  }
  constexpr int x(int cell) const { return cell - this->cell(0, y(cell)); }
  constexpr int y(int cell) const {
    int row = cell / columns;
    while (triangle && row + 1 < rows && this->cell(0, row + 1) <= cell) ++row;
    return row;
  }
  constexpr bool contains(int x, int y) const {
    return x >= 0 && x < row_length(y) && y >= 0 && y < rows;
  }

  /// a1, b1, ... Columns past z go on as aa, ab, ...
  std::vector<std::string> names() const;

  /// Every run of `length` cells along a row, a column or a diagonal, once each.
  std::vector<std::vector<int>> runs(int length) const;

  /// The cells, line by line across the narrower side.
  std::vector<int> sweep() const;

  bool operator==(const Board&) const = default;
};

}  // namespace posdb
