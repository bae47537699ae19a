#include "formats/picture/heap_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/picture/palette.h"

namespace posdb {
namespace {

constexpr int kStonesInRow = 20;

int rows_for(int heap) { return std::max(1, (heap + kStonesInRow - 1) / kStonesInRow); }

class HeapFigure final : public Figure {
 public:
  explicit HeapFigure(const Position& largest) {
    std::vector<Point> points;
    Point corner;
    int row = 0;
    for (const int heap : largest) {
      points.push_back({0, kPitch * std::exchange(row, row + rows_for(heap))});
      corner = {std::max(corner.x, kPitch * std::min(heap, kStonesInRow)), kPitch * (row - 1)};
    }
    set_places(std::move(points), corner);
  }

  std::string label(const Notation& /*notation*/, const Position& position,
                    const Move& move) const override {
    return fmt::format("−{}", position[move.site()] - move.to());
  }

 private:
  Point stone_place(int heap, int stone) const {
    const int row = stone / kStonesInRow;
    return places()[heap] + Point{kPitch * (stone % kStonesInRow + 1), kPitch * row};
  }

  void draw_position(Svg& svg, const Position& position) const override {
    for (int heap = 0; heap < std::ssize(position); ++heap) {
      svg.text(places()[heap], std::to_string(position[heap]), 24, kInk);
      for (int stone = 0; stone < position[heap]; ++stone)
        svg.circle(stone_place(heap, stone), kRadius, {kWood, kInk});
    }
  }

  /// The mark on a stone is for taking it and all after it.
  void draw_option(Svg& svg, const Position& /*position*/, const Panel& panel,
                   const MarkedMove& option) const override {
    draw_mark(svg, stone_place(option.move.site(), option.move.to()), option.result,
              mark(panel, option));
  }
};

}  // namespace

std::unique_ptr<Figure> make_heap_figure(const Position& largest) {
  return std::make_unique<HeapFigure>(largest);
}

std::vector<std::string> draw_heaps_in_text(const Notation& notation, const Position& position,
                                            const Panel& panel) {
  constexpr std::size_t kLongest = 40;
  std::vector<std::string> lines;
  for (std::size_t heap = 0; heap < position.size(); ++heap) {
    const std::size_t size = position[heap];
    std::string line =
        fmt::format("  heap {}: {:>3} {}{}", heap + 1, size,
                    std::string(std::min(size, kLongest), '|'), size > kLongest ? "..." : "");
    for (const MarkedMove& option : panel.options) {
      if (std::cmp_equal(option.move.site(), heap) &&
          option.result.value_or(Result::Win) == Result::Win) {
        line += fmt::format("   {} take {}, leaving {}", mark(panel, option),
                            size - option.move.to(), notation.spell(position, option.move));
      }
    }
    lines.push_back(line);
  }
  if (!panel.options.empty()) lines.emplace_back("  every move not listed loses");
  return lines;
}

}  // namespace posdb
