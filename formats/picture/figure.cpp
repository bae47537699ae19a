#include "formats/picture/figure.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/notation/game_name.h"
#include "formats/picture/cell_figure.h"
#include "formats/picture/heap_picture.h"
#include "formats/picture/palette.h"
#include "formats/picture/picture_kind.h"

namespace posdb {

std::unique_ptr<Figure> make_figure(const Game& game, const Position& root) {
  return picture_kind(game) == PictureKind::Heaps ? make_heap_figure(root) : make_cell_figure(game);
}

void Figure::set_places(std::vector<Point> places, Point corner) {
  places_ = std::move(places);
  for (Point& place : places_) {
    corner = {std::max(corner.x, place.x), std::max(corner.y, place.y)};
    place = place + kMargin;
  }
  size_ = corner + 2 * kMargin;
}

void Figure::draw_mark(Svg& svg, Point place, std::optional<Result> result, char sign, double scale,
                       std::string_view ring) {
  const bool wins = result == Result::Win;
  if (result != Result::Loss || scale < 1)
    svg.circle(place, scale * (kRadius - 3), {fill_of(result), ring, 1.5});
  svg.text(place, std::string(1, sign), scale * 20, result == Result::Loss ? kFaint : kInk, wins);
}

std::string_view Figure::fill_of(std::optional<Result> result) {
  if (!result) return kGuide;
  if (result == Result::Loss) return "white";
  return result == Result::Win ? "#b9e6b3" : "#f5e9a8";
}

Point Figure::direction(int from, int to) const {
  const Point way = places_[to] - places_[from];
  return 1 / std::max(1.0, std::hypot(way.x, way.y)) * way;
}

Point Figure::tip_of(int from, int to) const { return places_[to] - 8 * direction(from, to); }

Point Figure::draw_arrow(Svg& svg, int from, int to, Paint paint) const {
  const Point along = direction(from, to);
  const Point across{-along.y, along.x};
  const Point tip = tip_of(from, to);
  const Point base = tip - 18 * along;
  svg.line(places_[from] + 11 * along, base, paint);
  svg.polygon({tip, base + 10 * across, base - 10 * across}, {paint.fill, paint.stroke});
  return base + 6 * along;
}

Svg Figure::draw(const Position& position, const Panel& panel) const {
  Svg svg;
  draw_position(svg, position);
  draw_coordinates(svg);
  if (is_tangled(panel)) return svg;
  for (const MarkedMove& option : panel.options) draw_option(svg, position, panel, option);
  return svg;
}

Point Figure::bare_size() const { return size_ - 2 * (kMargin - kBareMargin); }

Svg Figure::draw_bare(const Position& position, Route last) const {
  Svg drawn;
  draw_position(drawn, position);
  if (last.from != Route::kNone) draw_arrow(drawn, last.from, last.to, {kInk, kInk, 3});
  if (last.then != Route::kNone) draw_arrow(drawn, last.to, last.then, {"white", kInk, 1.5, true});
  Svg svg;
  svg.place(drawn, kBareMargin - kMargin);
  return svg;
}

std::string draw_in_svg(const Oracle& oracle, const Position& position) {
  return draw_in_svg(oracle.game(), position, oracle.outcome(position),
                     panels_for(oracle, position));
}

std::string draw_in_svg(const Game& game, const Position& position, std::optional<Outcome> outcome,
                        const std::vector<Panel>& panels) {
  const std::unique_ptr<Figure> figure = make_figure(game, position);
  const std::string heading = title(game.spec());
  const std::string subheading = verdict(outcome);
  const auto count = static_cast<double>(panels.size());
  const double width =
      std::max({count * std::max(figure->size().x, 240.0), text_width(heading, 18) + 20,
                text_width(subheading, 15) + 20, text_width(legend_of(panels), 13) + 14});
  Svg svg;
  svg.text({width / 2, 22}, heading, 18, kInk, true);
  svg.text({width / 2, 46}, subheading, 15, kInk);
  const Notation notation(game);
  const auto letters = static_cast<std::size_t>((width / count - 20) / text_width("x", 13));
  double centre = width / count / 2;
  double bottom = 100 + figure->size().y;
  for (const Panel& panel : panels) {
    svg.text({centre, 82}, panel.caption, 15, kInk);
    svg.place(figure->draw(position, panel), {centre - figure->size().x / 2, 92});
    if (figure->is_tangled(panel)) {
      Point at{centre - width / count / 2 + 20, 90 + figure->size().y};
      for (const std::string& line : list_options(notation, position, panel, letters)) {
        svg.text_from(at, line, 13, kInk);
        at.y += 18;
      }
      bottom = std::max(bottom, at.y + 10);
    }
    centre += width / count;
  }
  svg.text({width / 2, bottom}, legend_of(panels), 13, kGrey);
  return svg.document({width, bottom + 20}, heading);
}

}  // namespace posdb
