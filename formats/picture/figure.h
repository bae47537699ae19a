#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/notation/notation.h"
#include "formats/picture/panel.h"
#include "formats/picture/svg.h"
#include "generator/game/oracle.h"

namespace posdb {

/// Where a game's sites stand on the page, and how to draw a position there.
class Figure {
 public:
  virtual ~Figure() = default;

  Point size() const { return size_; }

  /// The position with the names of its sites, and a mark on each of the panel's options.
  Svg draw(const Position& position, const Panel& panel) const;

  /// Whether the marks of a panel's options would be a tangle, so that `draw` leaves them out.
  virtual bool is_tangled(const Panel& /*panel*/) const { return false; }

  /// The position alone, with no margin; and the route of the move that led to it, if it has one.
  Point bare_size() const;
  Svg draw_bare(const Position& position, Route last = {}) const;

  /// A move in a few letters, for an arrow between two of these figures.
  virtual std::string label(const Notation& notation, const Position& position,
                            const Move& move) const = 0;

 protected:
  static constexpr double kPitch = 44;   ///< From one site to the next.
  static constexpr double kRadius = 15;  ///< Of a stone.

  /// Takes each site's place, and puts a margin round them all and round `corner`.
  void set_places(std::vector<Point> places, Point corner = {});
  const std::vector<Point>& places() const { return places_; }

  static void draw_mark(Svg& svg, Point place, std::optional<Result> result, char sign,
                        double scale = 1, std::string_view ring = "none");
  /// The point of an arrow's head. It stops short of the site, where other arrows may end too.
  Point tip_of(int from, int to) const;
  /// Returns the middle of its head.
  Point draw_arrow(Svg& svg, int from, int to, Paint paint) const;
  static std::string_view fill_of(std::optional<Result> result);

 private:
  Point direction(int from, int to) const;

  static constexpr Point kMargin = {1.25 * kPitch, 1.25 * kPitch};
  static constexpr Point kBareMargin = {0.6 * kPitch, 0.6 * kPitch};

  virtual void draw_position(Svg& svg, const Position& position) const = 0;
  virtual void draw_coordinates(Svg& /*svg*/) const {}
  virtual void draw_option(Svg& svg, const Position& position, const Panel& panel,
                           const MarkedMove& option) const = 0;

  std::vector<Point> places_;
  Point size_;
};

/// A figure with room for all that can follow `root`. The game must outlive it.
std::unique_ptr<Figure> make_figure(const Game& game, const Position& root);

/// A whole SVG document: the position, its class, and the result of every move.
std::string draw_in_svg(const Oracle& oracle, const Position& position);
/// The same, with as much as is known.
std::string draw_in_svg(const Game& game, const Position& position, std::optional<Outcome> outcome,
                        const std::vector<Panel>& panels);

}  // namespace posdb
