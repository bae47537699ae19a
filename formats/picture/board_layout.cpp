#include "formats/picture/board_layout.h"

#include <numbers>

namespace posdb {

std::vector<Point> places_of_cells(const Game& game) {
  constexpr double kBetweenLayers = 0.5;
  const Board board = game.spec().board;
  const bool is_slanted = game.presentation().geometry.shape == Geometry::Shape::Hexagons;
  std::vector<Point> places;
  for (int cell = 0; cell < board.cells(); ++cell) {
    const double x = board.x(cell);
    const double y = board.y(cell);
    const int layer = board.y(cell) / board.rows_in_layer();
    places.push_back(is_slanted
                         ? Point{x + (y - board.row_start(0)) / 2, y * std::numbers::sqrt3 / 2}
                         : Point{x, y + kBetweenLayers * layer});
  }
  return places;
}

std::vector<CoordinateLabel> coordinate_labels(const Game& game) {
  const Board board = game.spec().board;
  std::vector<CoordinateLabel> labels;
  for (int cell = 0; cell < board.cells(); ++cell) {
    const int x = board.x(cell);
    const int y = board.y(cell);
    const std::string column = column_in(game.spec().names[cell]);
    if (board.shape == Board::Shape::Hexagon) {
      if (!board.contains(x + 1, y - 1)) labels.push_back({cell, {0.5, -0.87}, column});
    } else if (y == 0) {
      labels.push_back({cell, {0, -1}, column});
    }
    if (x == board.row_start(y)) labels.push_back({cell, {-1, 0}, std::to_string(y + 1)});
  }
  return labels;
}

}  // namespace posdb
