#include "formats/picture/figure.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "formats/notation/game_name.h"
#include "formats/picture/graph_layout.h"
#include "formats/picture/palette.h"
#include "formats/picture/panel.h"

namespace posdb {
namespace {

constexpr double kPitch = 44;
constexpr double kRadius = 15;
constexpr int kStonesInRow = 20;
constexpr Point kMargin = {1.25 * kPitch, 1.25 * kPitch};
constexpr Point kBareMargin = {0.6 * kPitch, 0.6 * kPitch};
constexpr std::string_view kLeftColour = colour_of(Side::Left);
constexpr std::string_view kRightColour = colour_of(Side::Right);

Point on_circle(double turns, double radius) {
  return {radius * std::sin(2 * std::numbers::pi * turns),
          -radius * std::cos(2 * std::numbers::pi * turns)};
}

void draw_mark(Svg& svg, Point place, Result result, char sign, double scale = 1,
               std::string_view ring = "none") {
  const bool wins = result == Result::Win;
  if (result != Result::Loss || scale < 1)
    svg.circle(place, scale * (kRadius - 3),
               {result == Result::Loss ? "white"
                : wins                 ? "#b9e6b3"
                                       : "#f5e9a8",
                ring, 1.5});
  svg.text(place, std::string(1, sign), scale * 20, result == Result::Loss ? kFaint : kInk, wins);
}

int rows_for(int heap) { return std::max(1, (heap + kStonesInRow - 1) / kStonesInRow); }

}  // namespace

Figure::Figure(const Game& game, const Position& largest)
    : game_(game), geometry_(game.presentation().geometry) {
  const GameSpec& spec = game.spec();
  has_tiles_ = game.kind() == SiteKind::SharedCell && spec.board != Board{} &&
               geometry_.shape == Geometry::Shape::Cells &&
               !std::ranges::all_of(game.rules().placements(Side::Left), &Move::is_single);
  if (game.kind() == SiteKind::Heap) {
    int row = 0;
    for (const int heap : largest) {
      places_.push_back({0, kPitch * std::exchange(row, row + rows_for(heap))});
      size_ = {std::max(size_.x, kPitch * std::min(heap, kStonesInRow)), kPitch * (row - 1)};
    }
  } else if (spec.board == Board{}) {
    places_ = lay_out(geometry_.links);
    const bool in_a_row = std::ranges::all_of(places_, [](Point place) { return place.y < 0.2; });
    for (Point& place : places_)
      place = in_a_row ? Point{kPitch * place.x, 0} : 1.4 * kPitch * place;
  } else {
    for (int site = 0; site < game.sites(); ++site) {
      const Point place = {kPitch * spec.board.x(site), kPitch * spec.board.y(site)};
      places_.push_back(geometry_.shape == Geometry::Shape::Hexagons
                            ? Point{place.x + place.y / 2, place.y * std::numbers::sqrt3 / 2}
                            : place);
    }
  }
  for (Point& place : places_) {
    size_ = {std::max(size_.x, place.x), std::max(size_.y, place.y)};
    place = place + kMargin;
  }
  size_ = size_ + 2 * kMargin;
}

void Figure::draw_hexagons(Svg& svg) const {
  const Board board = game_.spec().board;
  const auto corner = [&](int cell, int i) {
    return places_[cell] + on_circle(i / 6.0, kPitch / std::numbers::sqrt3);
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

void Figure::draw_coordinates(Svg& svg) const {
  const GameSpec& spec = game_.spec();
  for (int site = 0; site < game_.sites(); ++site) {
    const std::string& name = spec.names[site];
    if (spec.board == Board{}) {
      const Point place = places_[site] + Point{0, -kRadius - 9};
      const Point patch{text_width(name, 12) + 2, 13};
      svg.rectangle(place - 0.5 * patch, patch, {.fill = "white"}, 4);
      svg.text(place, name, 12, kInk);
      continue;
    }
    if (spec.board.y(site) == 0)
      svg.text(places_[site] + Point{0, -38}, name.substr(0, name.size() - 1), 13, kInk);
    if (spec.board.x(site) == 0) svg.text(places_[site] + Point{-38, 0}, name.substr(1), 13, kInk);
  }
}

void Figure::draw_ground(Svg& svg) const {
  if (geometry_.shape == Geometry::Shape::Hexagons) return draw_hexagons(svg);
  if (geometry_.shape == Geometry::Shape::Vertices) {
    for (const auto& edge : geometry_.links.edges())
      svg.line(places_[edge[0]], places_[edge[1]], {.stroke = kFaint, .width = 2});
  }
  for (const Point place : places_) {
    if (geometry_.shape == Geometry::Shape::Holes) {
      svg.rectangle(place - Point{kPitch / 2, kPitch / 2}, {kPitch, kPitch}, {kFrame, kFrame});
      svg.circle(place, kRadius + 2, {"white", kFaint});
    } else if (geometry_.shape == Geometry::Shape::Cells && game_.spec().board != Board{}) {
      svg.rectangle(place - Point{kPitch / 2, kPitch / 2}, {kPitch, kPitch}, {kWood, kFaint});
    } else {
      svg.circle(place, kRadius, {"white", kInk});
    }
  }
}

Point Figure::stone_place(int heap, int stone) const {
  const int row = stone / kStonesInRow;
  return places_[heap] + Point{kPitch * (stone % kStonesInRow + 1), kPitch * row};
}

void Figure::draw_heaps(Svg& svg, const Position& position) const {
  for (int heap = 0; heap < game_.sites(); ++heap) {
    svg.text(places_[heap], std::to_string(position[heap]), 24, kInk);
    for (int stone = 0; stone < position[heap]; ++stone)
      svg.circle(stone_place(heap, stone), kRadius, {kWood, kInk});
  }
}

void Figure::draw_position(Svg& svg, const Position& position) const {
  if (game_.kind() == SiteKind::Heap) return draw_heaps(svg, position);
  draw_ground(svg);
  for (int site = 0; site < game_.sites(); ++site) {
    if (position[site] == kEmpty) continue;
    if (has_tiles_) {
      svg.rectangle(places_[site] - Point{kPitch / 2, kPitch / 2}, {kPitch, kPitch},
                    {kGrey, kGrey});
      continue;
    }
    svg.circle(places_[site], kRadius + 1, {.fill = colour_of_stone(position[site])});
    svg.text(places_[site], game_.presentation().letters.substr(position[site], 1), 20, "white",
             true);
  }
}

Svg Figure::draw(const Position& position, const Panel& panel) const {
  const bool heaps = game_.kind() == SiteKind::Heap;
  Svg svg;
  draw_position(svg, position);
  if (!heaps) draw_coordinates(svg);
  for (const Option& option : panel.options) draw_option(svg, panel, option);
  return svg;
}

/// A move on several sites is marked between them, and those that share their sites stand in a
/// ring.
void Figure::draw_option(Svg& svg, const Panel& panel, const Option& option) const {
  const char sign = mark(panel, option);
  const Move move = option.move;
  // The mark on a heap's stone is for taking it and all after it.
  if (game_.kind() == SiteKind::Heap)
    return draw_mark(svg, stone_place(move.site(), move.to()), option.result, sign);
  Point place;
  for (const auto [site, to] : move) place = place + 1.0 / move.size() * places_[site];
  const bool has_choice = std::ranges::any_of(
      panel.options, [&](const Option& other) { return other.move.to() != move.to(); });
  if (!has_choice) return draw_mark(svg, place, option.result, sign, move.is_single() ? 1 : 0.7);
  const auto stones = static_cast<double>(game_.presentation().letters.size() - 1);
  place = place + on_circle((move.to() - 1) / stones - 0.25, 9);
  draw_mark(svg, place, option.result, sign, 0.55, colour_of_stone(move.to()));
}

Point Figure::bare_size() const { return size_ - 2 * (kMargin - kBareMargin); }

Svg Figure::draw_bare(const Position& position) const {
  Svg drawn;
  draw_position(drawn, position);
  Svg svg;
  svg.place(drawn, kBareMargin - kMargin);
  return svg;
}

std::string draw_in_svg(const Oracle& oracle, const Position& position) {
  const Figure figure(oracle.game(), position);
  const std::vector<Panel> panels = panels_for(oracle, position);
  const std::string heading = title(oracle.game().spec());
  const std::string outcome = verdict(oracle.outcome(position));
  const auto count = static_cast<double>(panels.size());
  const double width =
      std::max({count * std::max(figure.size().x, 240.0), text_width(heading, 18) + 20,
                text_width(outcome, 15) + 20, text_width(legend_of(panels), 13) + 14});
  Svg svg;
  svg.text({width / 2, 22}, heading, 18, kInk, true);
  svg.text({width / 2, 46}, outcome, 15, kInk);
  double centre = width / count / 2;
  for (const Panel& panel : panels) {
    svg.text({centre, 82}, panel.caption, 15, kInk);
    svg.place(figure.draw(position, panel), {centre - figure.size().x / 2, 92});
    centre += width / count;
  }
  svg.text({width / 2, 100 + figure.size().y}, legend_of(panels), 13, kGrey);
  return svg.document({width, 120 + figure.size().y}, heading);
}

}  // namespace posdb
