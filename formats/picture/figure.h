#pragma once

#include <vector>

#include "formats/picture/panel.h"
#include "formats/picture/svg.h"
#include "generator/game/oracle.h"

namespace posdb {

/// Where a game's sites stand on the page, and how to draw a position there.
class Figure {
 public:
  /// The game must outlive it. No heap will be larger than in `largest`.
  Figure(const Game& game, const Position& largest);

  Point size() const { return size_; }

  /// The position with the names of its sites, and a mark on each of the panel's options.
  Svg draw(const Position& position, const Panel& panel) const;

  /// The position alone, with no margin.
  Point bare_size() const;
  Svg draw_bare(const Position& position) const;

 private:
  void draw_position(Svg& svg, const Position& position) const;
  void draw_hexagons(Svg& svg) const;
  void draw_coordinates(Svg& svg) const;
  void draw_ground(Svg& svg) const;
  void draw_option(Svg& svg, const Panel& panel, const Option& option) const;
  void draw_heaps(Svg& svg, const Position& position) const;
  Point stone_place(int heap, int stone) const;

  const Game& game_;
  Geometry geometry_;
  bool has_tiles_ = false;  ///< Whether pieces cover whole squares, as dominoes do.
  std::vector<Point> places_;
  Point size_;
};

/// A whole SVG document: the position, its class, and the result of every move.
std::string draw_in_svg(const Oracle& oracle, const Position& position);

}  // namespace posdb
