#pragma once

#include <string>
#include <vector>

namespace posdb {

/// A rectangle of cells, numbered row by row from the top left.
struct Board {
  int columns = 0;
  int rows = 0;

  constexpr int cells() const { return columns * rows; }
  constexpr int cell(int x, int y) const { return y * columns + x; }
  constexpr int x(int cell) const { return cell % columns; }
  constexpr int y(int cell) const { return cell / columns; }
  constexpr bool contains(int x, int y) const {
    return x >= 0 && x < columns && y >= 0 && y < rows;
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
