#include "formats/picture/svg.h"

#include <fmt/format.h>

#include "formats/text/strings.h"

namespace posdb {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    out += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return out;
}

std::string attributes(Paint paint) {
  return fmt::format(R"(fill="{}" stroke="{}" stroke-width="{:.2f}"{})", paint.fill, paint.stroke,
                     paint.width, paint.dashed ? R"( stroke-dasharray="5 5")" : "");
}

std::string through(std::string_view element, const std::vector<Point>& corners, Paint paint) {
  std::string points;
  for (const Point corner : corners) points += fmt::format("{:.1f},{:.1f} ", corner.x, corner.y);
  return fmt::format("<{} points=\"{}\" {}/>\n", element, trim(points), attributes(paint));
}

}  // namespace

void Svg::line(Point from, Point to, Paint paint) {
  elements_ += fmt::format(R"(<line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}" {}/>)"
                           "\n",
                           from.x, from.y, to.x, to.y, attributes(paint));
}

void Svg::circle(Point centre, double radius, Paint paint) {
  elements_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)"
                           "\n",
                           centre.x, centre.y, radius, attributes(paint));
}

void Svg::rectangle(Point corner, Point size, Paint paint, double rounding) {
  elements_ +=
      fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" {}/>)"
                  "\n",
                  corner.x, corner.y, size.x, size.y, rounding, attributes(paint));
}

void Svg::polygon(const std::vector<Point>& corners, Paint paint) {
  elements_ += through("polygon", corners, paint);
}

void Svg::polyline(const std::vector<Point>& corners, Paint paint) {
  elements_ += through("polyline", corners, paint);
}

void Svg::text_from(Point start, std::string_view text, double size, std::string_view colour) {
  elements_ += R"(<g text-anchor="start">)";
  this->text(start, text, size, colour);
  elements_ += "</g>\n";
}

void Svg::text(Point centre, std::string_view text, double size, std::string_view colour,
               bool bold) {
  constexpr double kBaseline = 0.35;  // Not all renderers know dominant-baseline.
  elements_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:.1f}" fill="{}"{}>{}</text>)"
                           "\n",
                           centre.x, centre.y + kBaseline * size, size, colour,
                           bold ? R"( font-weight="bold")" : "", escaped(text));
}

void Svg::place(const Svg& other, Point corner, double scale) {
  elements_ += fmt::format("<g transform=\"translate({:.1f} {:.1f}) scale({:.3f})\">\n{}</g>\n",
                           corner.x, corner.y, scale, other.elements_);
}

std::string Svg::document(Point size, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="sans-serif" text-anchor="middle" stroke-linecap="round">
<title>{2}</title>
<rect width="100%" height="100%" fill="white"/>
{3}</svg>
)",
      size.x, size.y, escaped(title), elements_);
}

double round_step(double least) {
  for (double power = 1;; power *= 10) {
    for (const double step : {power, 2 * power, 5 * power}) {
      if (step >= least) return step;
    }
  }
}

double text_width(std::string_view text, double size) {
  constexpr double kLetterWidth = 0.62;
  return kLetterWidth * size * static_cast<double>(text.size());
}

}  // namespace posdb
