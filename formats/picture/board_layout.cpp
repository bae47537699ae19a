#include "formats/picture/board_layout.h"

#include <algorithm>
#include <numbers>
#include <set>

namespace posdb {
namespace {

std::vector<Point> places_of_points(const std::vector<std::pair<int, int>>& points) {
  const int left = std::ranges::min(points).first;
  const int top = std::ranges::min(points, {}, &std::pair<int, int>::second).second;
  std::vector<Point> places;
  places.reserve(points.size());
  for (const auto& [column, row] : points)
    places.push_back({static_cast<double>(column - left), static_cast<double>(row - top)});
  return places;
}

std::vector<CoordinateLabel> labels_of_points(const Game& game) {
  std::vector<CoordinateLabel> labels;
  std::set<std::string> done;
  for (int cell = 0; const Point place : places_of_cells(game)) {
    const std::string column = column_in(game.spec().names[cell]);
    const std::string row = game.spec().names[cell].substr(column.size());
    if (done.insert(column).second) labels.push_back({cell, {0, -1}, column, {0, -place.y}});
    if (done.insert(row).second) labels.push_back({cell, {-1, 0}, row, {-place.x, 0}});
    ++cell;
  }
  return labels;
}

}  // namespace

std::vector<Point> places_of_cells(const Game& game) {
  if (const auto& points = game.presentation().geometry.points; !points.empty())
    return places_of_points(points);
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
  if (!game.presentation().geometry.points.empty()) return labels_of_points(game);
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
