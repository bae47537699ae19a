#include "formats/picture/figure.h"

#include <algorithm>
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

void Figure::draw_mark(Svg& svg, Point place, Result result, char sign, double scale,
                       std::string_view ring) {
  const bool wins = result == Result::Win;
  if (result != Result::Loss || scale < 1)
    svg.circle(place, scale * (kRadius - 3),
               {result == Result::Loss ? "white"
                : wins                 ? "#b9e6b3"
                                       : "#f5e9a8",
                ring, 1.5});
  svg.text(place, std::string(1, sign), scale * 20, result == Result::Loss ? kFaint : kInk, wins);
}

Svg Figure::draw(const Position& position, const Panel& panel) const {
  Svg svg;
  draw_position(svg, position);
  draw_coordinates(svg);
  for (const Option& option : panel.options) draw_option(svg, panel, option);
  return svg;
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
  const std::unique_ptr<Figure> figure = make_figure(oracle.game(), position);
  const std::vector<Panel> panels = panels_for(oracle, position);
  const std::string heading = title(oracle.game().spec());
  const std::string outcome = verdict(oracle.outcome(position));
  const auto count = static_cast<double>(panels.size());
  const double width =
      std::max({count * std::max(figure->size().x, 240.0), text_width(heading, 18) + 20,
                text_width(outcome, 15) + 20, text_width(legend_of(panels), 13) + 14});
  Svg svg;
  svg.text({width / 2, 22}, heading, 18, kInk, true);
  svg.text({width / 2, 46}, outcome, 15, kInk);
  double centre = width / count / 2;
  for (const Panel& panel : panels) {
    svg.text({centre, 82}, panel.caption, 15, kInk);
    svg.place(figure->draw(position, panel), {centre - figure->size().x / 2, 92});
    centre += width / count;
  }
  svg.text({width / 2, 100 + figure->size().y}, legend_of(panels), 13, kGrey);
  return svg.document({width, 120 + figure->size().y}, heading);
}

}  // namespace posdb
