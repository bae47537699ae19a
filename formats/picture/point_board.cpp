#include "formats/picture/point_board.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>

#include "formats/picture/board_layout.h"

namespace posdb {
namespace {

/// By line of text and column, what stands there.
using Canvas = std::map<std::pair<int, int>, std::string>;

constexpr int kLabelWidth = 4;

std::pair<int, int> on_canvas(Point place) {
  return {1 + 2 * std::lround(place.y), kLabelWidth + 4 * std::lround(place.x)};
}

/// The lines are not dashes and slashes, which mark moves and separate rows.
std::optional<Canvas> lines_of_board(const Game& game) {
  const std::vector<Point> places = places_of_cells(game);
  Canvas canvas;
  for (const auto& edge : game.presentation().geometry.links.edges()) {
    const auto [from, to] = std::minmax({on_canvas(places[edge[0]]), on_canvas(places[edge[1]])});
    const int down = to.first - from.first;
    const int across = to.second - from.second;
    if (down != 0 && across != 0 && std::abs(across) != 2 * down) return std::nullopt;
    const int steps = down == 0 ? across : down;
    const char* const stroke = down == 0 ? "─" : across == 0 ? "│" : across > 0 ? "╲" : "╱";
    for (int i = 1; i < steps; ++i) {
      std::string& spot = canvas[{from.first + i * down / steps, from.second + i * across / steps}];
      spot = spot.empty() ? stroke : down == 0 || across == 0 ? "┼" : "╳";
    }
  }
  const auto is_crossed = [&](Point place) { return canvas.contains(on_canvas(place)); };
  return std::ranges::any_of(places, is_crossed) ? std::nullopt : std::optional(std::move(canvas));
}

}  // namespace

bool can_draw_points(const Game& game) {
  return !game.presentation().geometry.points.empty() && lines_of_board(game).has_value();
}

std::vector<std::string> draw_points(const Game& game, std::string_view cells) {
  Canvas canvas = lines_of_board(game).value();
  for (int site = 0; const Point place : places_of_cells(game)) {
    const std::string& name = game.spec().names[site];
    const auto [line, column] = on_canvas(place);
    canvas[{line, column}] = cells[site++];
    canvas[{0, column}] = column_in(name);
    const std::string number = fmt::format("{:>{}}", name.substr(1), kLabelWidth - 1);
    for (int i = 0; i < kLabelWidth - 1; ++i) canvas[{line, i}] = number[i];
  }
  std::vector<std::string> lines(canvas.rbegin()->first.first + 1);
  std::vector<int> widths(lines.size());
  for (const auto& [spot, text] : canvas) {
    const auto [line, column] = spot;
    lines[line].append(column - widths[line], ' ').append(text);
    widths[line] = column + 1;
  }
  return lines;
}

}  // namespace posdb
