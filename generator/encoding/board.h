#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace posdb {

/// Cells in rows, numbered row by row from the top left. A triangle and a hexagon are cut from a
/// square, whose rows are then drawn on a slant:
///
///     0 1 2       0 1 2       . 0 1
///     3 4 5       3 4 .       2 3 4
///     6 7 8       5 . .       5 6 .
///
/// A grid of three dimensions has the rows of each layer after those of the last.
struct Board {
  enum class Shape : std::uint8_t { Rectangle, Triangle, Hexagon };

  int columns = 0;
  int rows = 0;  ///< Of all the layers.
  Shape shape = Shape::Rectangle;
  int layers = 1;

  static constexpr Board hexagon(int side) { return {2 * side - 1, 2 * side - 1, Shape::Hexagon}; }

  constexpr bool is_rectangle() const { return shape == Shape::Rectangle; }
  constexpr int rows_in_layer() const { return rows / layers; }

  constexpr int cells() const { return cells_above(rows); }
  /// The column of a row's first cell.
  constexpr int row_start(int y) const {
    return shape == Shape::Hexagon ? std::max(0, rows / 2 - y) : 0;
  }
  constexpr int row_length(int y) const {
    if (shape == Shape::Hexagon) return columns - std::max(y - rows / 2, rows / 2 - y);
    return shape == Shape::Triangle ? columns - y : columns;
  }
  constexpr int cell(int x, int y) const { return cells_above(y) + x - row_start(y); }
  constexpr int x(int cell) const { return cell - this->cell(0, y(cell)); }
  constexpr int y(int cell) const {
    int row = cell / columns;
    while (!is_rectangle() && row + 1 < rows && cells_above(row + 1) <= cell) ++row;
    return row;
  }
  constexpr bool contains(int x, int y) const {
    return y >= 0 && y < rows && x >= row_start(y) && x < row_start(y) + row_length(y);
  }

  /// a1, b1, ... Columns past z go on as aa, ab, ... On a hexagon, as in Havannah, each row of the
  /// upper half starts with a.
  std::vector<std::string> names() const;

  /// Every run of `length` cells along a row, a column or a diagonal of a flat board, once each.
  std::vector<std::vector<int>> runs(int length) const;

  /// The cells, line by line across the narrower side.
  std::vector<int> sweep() const;

  bool operator==(const Board&) const = default;

 private:
  constexpr int cells_above(int y) const {
    if (is_rectangle()) return y * columns;
    int cells = 0;
    for (int row = 0; row < y; ++row) cells += row_length(row);
    return cells;
  }
};

/// The column and the row, from 0, of a name such as c2.
std::optional<std::pair<int, int>> coordinates_in(std::string_view name);

}  // namespace posdb
