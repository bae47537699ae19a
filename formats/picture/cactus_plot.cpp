#include "formats/picture/cactus_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/picture/palette.h"
#include "formats/picture/svg.h"
#include "formats/text/strings.h"

namespace posdb {
namespace {

/// Time runs to the right, by powers of ten.
struct CactusAxes {
  static constexpr Point kCorner = {80, 50};
  static constexpr Point kSize = {600, 340};
  static constexpr double kShortest = 1e-6;

  static double power_of(double seconds) { return std::log10(std::max(seconds, kShortest)); }

  Point at(double power, double solved) const {
    return kCorner +
           Point{kSize.x * (power - first) / (last - first), kSize.y * (1 - solved / positions)};
  }

  void draw(Svg& svg) const {
    const Paint grid{.stroke = kGuide};
    for (int power = first; power <= last; ++power) {
      const int thousands = power < -3 ? 2 : power < 0 ? 1 : 0;
      svg.line(at(power, 0), at(power, positions), grid);
      svg.text(at(power, 0) + Point{0, 16},
               fmt::format("{:g} {}", std::pow(10, power + 3 * thousands),
                           std::array{"s", "ms", "µs"}[thousands]),
               12, kGrey);
    }
    const auto step = static_cast<std::uint64_t>(round_step(positions / 8));
    for (std::uint64_t solved = 0; static_cast<double>(solved) <= positions; solved += step) {
      const Point start = at(first, static_cast<double>(solved));
      const std::string label = std::to_string(solved);
      svg.line(start, start + Point{kSize.x, 0}, grid);
      svg.text(start - Point{8 + text_width(label, 12) / 2, 0}, label, 12, kGrey);
    }
    svg.rectangle(kCorner, kSize, {.stroke = kGrey});
    svg.text(kCorner + Point{kSize.x / 2, kSize.y + 38}, "time allowed for each position", 13,
             kInk);
    svg.text(kCorner - Point{0, 14}, "positions solved", 13, kInk);
  }

  int first;
  int last;
  double positions;
};

}  // namespace

std::string cactus_plot(std::string_view game, std::uint64_t positions,
                        std::vector<SolvingTimes> solvers) {
  std::vector<double> extremes;
  for (SolvingTimes& times : solvers) {
    std::vector<double>& seconds = times.seconds;
    std::ranges::sort(seconds);
    if (!seconds.empty()) extremes.insert(extremes.end(), {seconds.front(), seconds.back()});
  }
  if (extremes.empty()) extremes = {0.001, 0.9};
  const auto [least, most] = std::ranges::minmax(extremes);
  const CactusAxes axes{static_cast<int>(std::floor(CactusAxes::power_of(least))),
                        static_cast<int>(std::floor(CactusAxes::power_of(most))) + 1,
                        static_cast<double>(positions)};
  Svg svg;
  axes.draw(svg);
  const std::string heading = fmt::format("{}, {}", game, counted(positions, "position"));
  svg.text({CactusAxes::kCorner.x + CactusAxes::kSize.x / 2, 18}, heading, 15, kInk, /*bold=*/true);

  Point key = CactusAxes::kCorner + Point{0, CactusAxes::kSize.y + 66};
  double width = 2 * CactusAxes::kCorner.x + CactusAxes::kSize.x - 40;
  for (int number = 1; const auto& [solver, seconds] : solvers) {
    const Paint pen{.stroke = colour_of_stone(number), .width = 2, .dashed = number % 2 == 0};
    std::vector<Point> steps = {axes.at(axes.first, 0)};
    for (std::size_t i = 0; i < seconds.size(); ++i) {
      const Point next = axes.at(CactusAxes::power_of(seconds[i]), static_cast<double>(i + 1));
      // Steps of under a pixel are merged.
      if (next.x - steps.back().x < 1 && steps.back().y - next.y < 1 && i + 1 < seconds.size())
        continue;
      steps.insert(steps.end(), {{next.x, steps.back().y}, next});
    }
    steps.push_back(axes.at(axes.last, static_cast<double>(seconds.size())));
    svg.polyline(steps, pen);
    const std::string label =
        fmt::format("{}: {} ({} solved)", number++, printable(solver), seconds.size());
    svg.line(key, key + Point{30, 0}, pen);
    svg.text_from(key + Point{40, 0}, label, 13, kInk);
    width = std::max(width, key.x + 40 + text_width(label, 13));
    key.y += 20;
  }
  return svg.document({width, key.y}, heading);
}

}  // namespace posdb
