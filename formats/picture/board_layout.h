#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/picture/svg.h"
#include "generator/game/game.h"

// Where a board's cells and their labels are drawn, in SVG and on the page. A unit is the distance
// between two cells of a row.

namespace posdb {

/// The letter of a column, or the number of a row, beside one of its cells.
struct CoordinateLabel {
  int cell;
  Point direction;
  std::string text;
  Point offset{};  ///< From the cell to the rim, on a board of points.
};

std::vector<Point> places_of_cells(const Game& game);
std::vector<CoordinateLabel> coordinate_labels(const Game& game);

/// The a of a1.
inline std::string column_in(std::string_view name) {
  return std::string(name.substr(0, name.find_first_of("0123456789")));
}

}  // namespace posdb
