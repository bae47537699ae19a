#include "formats/picture/thermograph_picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/picture/palette.h"
#include "formats/picture/svg.h"

namespace posdb {
namespace {

/// Those of the numbers, in their order, that stand at least so far from all before them.
std::vector<Dyadic> with_room(const std::vector<Dyadic>& numbers, double gap) {
  std::vector<Dyadic> kept;
  for (const Dyadic number : numbers) {
    if (std::ranges::all_of(
            kept, [&](Dyadic other) { return std::abs((number - other).approximately()) >= gap; }))
      kept.push_back(number);
  }
  return kept;
}

}  // namespace

std::string thermograph_in_svg(const Thermograph& thermograph, const Heat& heat,
                               std::string_view game) {
  constexpr Point kSize = {620, 470};
  constexpr double kGround = 400;
  constexpr double kAxis = 70;
  constexpr std::size_t kLongestName = 50;
  const auto& [left, right] = thermograph.walls;
  const Thermograph::Corner top = left.back();
  const double spread = (left[0].value - right[0].value).approximately();
  // One scale for both axes, so that walls lean at 45 degrees.
  const double scale =
      spread == 0 ? 1 : std::min(440 / spread, 250 / top.temperature.approximately());
  const auto at = [&](Dyadic temperature, Dyadic value) {
    return Point{
        (kSize.x + kAxis) / 2 - scale * ((value - right[0].value).approximately() - spread / 2),
        kGround - scale * temperature.approximately()};
  };

  Svg svg;
  const std::string heading =
      fmt::format("{}{}", game.substr(0, kLongestName), game.size() > kLongestName ? "…" : "");
  svg.text({kSize.x / 2, 22}, heading, 18, kInk, true);
  svg.text({kSize.x / 2, 46},
           fmt::format("mean {}, temperature {}", heat.mean.str(), heat.temperature.str()), 15,
           kInk);
  std::vector<Dyadic> values = {left[0].value, right[0].value, top.value};
  std::vector<Dyadic> temperatures = {top.temperature};
  for (const auto& wall : thermograph.walls) {
    for (const auto& [temperature, value] : wall) {
      values.push_back(value);
      temperatures.push_back(temperature);
    }
  }
  const Paint guide{.stroke = kGuide};
  for (const Dyadic value : with_room(values, 40 / scale)) {
    const Point foot = at({}, value);
    svg.line(foot, {foot.x, 90}, guide);
    svg.text(foot + Point{0, 16}, value.str(), 13, kInk);
  }
  for (const Dyadic temperature : with_room(temperatures, 14 / scale)) {
    const double y = at(temperature, top.value).y;
    svg.line({kAxis, y}, {kSize.x - 20, y}, guide);
    svg.text({kAxis - 8 - text_width(temperature.str(), 13) / 2, y}, temperature.str(), 13, kInk);
  }
  svg.polyline({{kAxis, 90}, {kAxis, kGround}, {kSize.x - 20, kGround}}, {.stroke = kGrey});
  svg.text({kAxis, 76}, "temperature", 13, kGrey);
  svg.text({(kSize.x + kAxis) / 2, kGround + 44},
           "← better for Left  ·  value  ·  better for Right →", 13, kGrey);
  for (const Side side : kSides) {
    std::vector<Point> corners;
    for (const auto& [temperature, value] : thermograph.walls[index(side)])
      corners.push_back(at(temperature, value));
    svg.polyline(corners, {.stroke = colour_of(side), .width = 3});
  }
  const Point foot = at(top.temperature, top.value);
  svg.line(foot, {foot.x, 90}, {.stroke = kInk, .width = 3});
  return svg.document(kSize, heading);
}

}  // namespace posdb
