#include "formats/picture/cell_figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "formats/picture/board_layout.h"
#include "formats/picture/graph_layout.h"
#include "formats/picture/palette.h"
#include "generator/game/explanation.h"
#include "generator/rule_file/rule_file.h"

namespace posdb {
namespace {

constexpr std::string_view kLeftColour = colour_of(Side::Left);
constexpr std::string_view kRightColour = colour_of(Side::Right);

Point on_circle(double turns, double radius) {
  return {radius * std::sin(2 * std::numbers::pi * turns),
          -radius * std::cos(2 * std::numbers::pi * turns)};
}

class CellFigure final : public Figure {
 public:
  explicit CellFigure(const Game& game)
      : game_(game), geometry_(game.presentation().geometry), obstacles_(obstacles_of(game)) {
    has_tiles_ = game.kind() == SiteKind::SharedCell && has_squares() &&
                 !std::ranges::all_of(game.rules().placements(Side::Left), &Move::is_single);
    std::vector<Point> points;
    if (!has_coordinates(game)) {
      points = lay_out(geometry_.links);
      const bool in_a_row = std::ranges::all_of(points, [](Point place) { return place.y < 0.2; });
      for (Point& place : points)
        place = in_a_row ? Point{kPitch * place.x, 0} : 1.4 * kPitch * place;
    } else {
      for (const Point place : places_of_cells(game)) points.push_back(kPitch * place);
    }
    Point corner;
    if (game.has_hands())
      corner = {2 * kHandWidth - kRadius, std::ranges::max(points, {}, &Point::y).y + kPitch};
    set_places(std::move(points), corner);
  }

  std::string label(const Notation& notation, const Position& position,
                    const Move& move) const override {
    return notation.spell(position, move);
  }

  bool is_tangled(const Panel& panel) const override {
    constexpr int kMostArrows = 16;
    if (!game_.structure().pieces_move) return false;
    int arrows = 0;
    for (const MarkedMove& option : panel.options) {
      if (option.move.route().then != Route::kNone || option.move.captured() != Route::kNone)
        return true;
      arrows += static_cast<int>(option.move.has_route());
      if (arrows > kMostArrows ||
          std::any_of(panel.options.data(), &option,
                      [&](const MarkedMove& other) { return overlap(option.move, other.move); }))
        return true;
    }
    return false;
  }

 private:
  static constexpr double kHandWidth = 2.75 * kPitch;

  /// Whether the mark of one move would hide the other's.
  bool overlap(const Move& one, const Move& other) const {
    if (!one.has_route() || !other.has_route())
      return one.route() == other.route() && one.sites() == other.sites();
    const Route a = one.route();
    const Route b = other.route();
    const Point gap = tip_of(a.from, a.to) - tip_of(b.from, b.to);
    return std::hypot(gap.x, gap.y) < 4 || (a.from == b.to && a.to == b.from);
  }

  bool has_squares() const {
    return geometry_.shape == Geometry::Shape::Cells && game_.spec().board != Board{};
  }

  void draw_hexagons(Svg& svg) const {
    const Board board = game_.spec().board;
    const auto corner = [&](int cell, int i) {
      return places()[cell] + on_circle(i / 6.0, kPitch / std::numbers::sqrt3);
    };
    for (int cell = 0; cell < board.cells(); ++cell) {
      svg.polygon({corner(cell, 0), corner(cell, 1), corner(cell, 2), corner(cell, 3),
                   corner(cell, 4), corner(cell, 5)},
                  {kWood, kFaint});
    }
    if (!geometry_.owned_borders) return;
    for (int cell = 0; cell < board.cells(); ++cell) {
      const auto border = [&](bool on_edge, int first, std::string_view colour) {
        for (int i = first; on_edge && i < first + 2; ++i)
          svg.line(corner(cell, i), corner(cell, i + 1), {.stroke = colour, .width = 4});
      };
      border(board.x(cell) == 0, 3, kRightColour);
      border(board.x(cell) == board.columns - 1, 0, kRightColour);
      border(board.y(cell) == 0, 5, kLeftColour);
      border(board.y(cell) == board.rows - 1, 2, kLeftColour);
    }
  }

  void draw_coordinates(Svg& svg) const override {
    const GameSpec& spec = game_.spec();
    for (const auto& [cell, direction, text, offset] : coordinate_labels(game_))
      svg.text(places()[cell] + kPitch * offset + 38 * direction, text, 13, kInk);
    for (int site = 0; site < game_.cells() && !has_coordinates(game_); ++site) {
      const Point place = places()[site] + Point{0, -kRadius - 9};
      const Point patch{text_width(spec.names[site], 12) + 2, 13};
      svg.rectangle(place - 0.5 * patch, patch, {.fill = "white"}, 4);
      svg.text(place, spec.names[site], 12, kInk);
    }
  }

  void draw_ground(Svg& svg) const {
    if (geometry_.shape == Geometry::Shape::Hexagons) return draw_hexagons(svg);
    if (geometry_.shape == Geometry::Shape::Vertices) {
      for (const auto& edge : geometry_.links.edges())
        svg.line(places()[edge[0]], places()[edge[1]], {.stroke = kFaint, .width = 2});
    }
    for (const Point place : places()) {
      if (geometry_.shape == Geometry::Shape::Holes) {
        svg.rectangle(place - Point{kPitch / 2, kPitch / 2}, {kPitch, kPitch}, {kFrame, kFrame});
        svg.circle(place, kRadius + 2, {"white", kFaint});
      } else if (has_squares()) {
        svg.rectangle(place - Point{kPitch / 2, kPitch / 2}, {kPitch, kPitch}, {kWood, kFaint});
      } else {
        svg.circle(place, kRadius, {"white", kInk});
      }
    }
  }

  void draw_stone(Svg& svg, Point place, State state) const {
    svg.circle(place, kRadius + 1, {.fill = obstacles_[state] ? kGrey : colour_of_stone(state)});
    svg.text(place, game_.presentation().letters.substr(state, 1), 20, "white", true);
  }

  /// Under the board.
  void draw_hands(Svg& svg, const Position& position) const {
    Point place{std::ranges::min(places(), {}, &Point::x).x,
                std::ranges::max(places(), {}, &Point::y).y + kPitch};
    for (const Side side : kSides) {
      draw_stone(svg, place, stone(side));
      svg.text_from(place + Point{kRadius + 6, 0},
                    fmt::format("{} in hand", hands_of(position)[index(side)]), 14, kInk);
      place.x += kHandWidth;
    }
  }

  void draw_position(Svg& svg, const Position& position) const override {
    draw_ground(svg);
    if (game_.has_hands()) draw_hands(svg, position);
    for (int site = 0; site < game_.cells(); ++site) {
      if (position[site] == kEmpty) continue;
      if (has_tiles_ || (obstacles_[position[site]] && has_squares())) {
        svg.rectangle(places()[site] - Point{kPitch / 2, kPitch / 2}, {kPitch, kPitch},
                      {kGrey, kGrey});
        continue;
      }
      draw_stone(svg, places()[site], position[site]);
    }
  }

  /// A move on several sites is marked between them, and those that share their sites stand in a
  /// ring.
  void draw_option(Svg& svg, const Position& position, const Panel& panel,
                   const MarkedMove& option) const override {
    const char sign = mark(panel, option);
    const Move move = option.move;
    if (move.has_route()) {
      const bool loses = option.result == Result::Loss;
      const Point head =
          draw_arrow(svg, move.route().from, move.route().to,
                     {fill_of(option.result), loses ? kGrey : kInk, loses ? 1 : 2.5});
      return svg.text(head, std::string(1, sign), 13, kInk, true);
    }
    Point place;
    for (const auto [site, to] : move) place = place + 1.0 / move.size() * places()[site];
    if (!is_placement(position, move))  // The stone must stay in sight.
      return draw_mark(svg, place + Point{13, -13}, option.result, sign, 0.65, kInk);
    const bool has_choice = !game_.structure().pieces_move &&
                            std::ranges::any_of(panel.options, [&](const MarkedMove& other) {
                              return other.move.to() != move.to();
                            });
    if (!has_choice) return draw_mark(svg, place, option.result, sign, move.is_single() ? 1 : 0.7);
    const auto stones = static_cast<double>(game_.presentation().letters.size() - 1);
    place = place + on_circle((move.to() - 1) / stones - 0.25, 9);
    draw_mark(svg, place, option.result, sign, 0.55, colour_of_stone(move.to()));
  }

  const Game& game_;
  Geometry geometry_;
  std::vector<bool> obstacles_;
  bool has_tiles_ = false;  ///< Whether pieces cover whole squares, as dominoes do.
};

}  // namespace

std::vector<bool> obstacles_of(const Game& game) {
  std::vector<bool> obstacles(game.presentation().letters.size());
  if (!has_own_stones(game)) return obstacles;
  for (std::size_t state = kRight + 1; state < obstacles.size(); ++state) {
    const auto changes_it = [&](const rule_file::Rewrite& rewrite) {
      return std::ranges::any_of(rewrite.writes, [&](const rule_file::Write& write) {
        return (allowed(rewrite.needs, write.site) >> state & 1U) != 0;
      });
    };
    obstacles[state] = std::ranges::none_of(game.file()->rewrites, [&](const auto& own) {
      return std::ranges::any_of(own, changes_it);
    });
  }
  return obstacles;
}

std::unique_ptr<Figure> make_cell_figure(const Game& game) {
  return std::make_unique<CellFigure>(game);
}

}  // namespace posdb
