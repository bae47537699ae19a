#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace posdb {

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(double factor, Point p) { return {factor * p.x, factor * p.y}; }
};

struct Paint {
  std::string_view fill = "none";
  std::string_view stroke = "none";
  double width = 1;
  bool dashed = false;
};

/// Collects the elements of an SVG picture. Whatever text it is given stays text.
class Svg {
 public:
  void line(Point from, Point to, Paint paint);
  void circle(Point centre, double radius, Paint paint);
  void rectangle(Point corner, Point size, Paint paint, double rounding = 0);
  void polygon(const std::vector<Point>& corners, Paint paint);
  void polyline(const std::vector<Point>& corners, Paint paint);
  /// Flush left at `start`.
  void text_from(Point start, std::string_view text, double size, std::string_view colour);
  /// Centred on `centre`.
  void text(Point centre, std::string_view text, double size, std::string_view colour,
            bool bold = false);
  /// Draws another picture with its origin at `corner`.
  void place(const Svg& other, Point corner, double scale = 1);

  std::string document(Point size, std::string_view title) const;

 private:
  std::string elements_;
};

/// For the marks on an axis: 1, 2 or 5 times a power of ten, and at least `least` and 1.
double round_step(double least);

/// About how wide `text` is drawn.
double text_width(std::string_view text, double size);

}  // namespace posdb
