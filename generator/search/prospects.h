#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "generator/symmetry/line_symmetries.h"

namespace posdb {

constexpr Mask lowest_cell(Mask cells) { return cells & -cells; }
constexpr bool has_several(Mask cells) { return (cells & (cells - 1)) != 0; }

/// A line that holds no stone of the opponent.
struct LiveLine {
  static constexpr std::uint32_t kComplete = std::uint32_t{1} << kMaxMaskCells;

  Mask missing;
  std::uint32_t weight;  ///< kComplete, halved for each missing cell.
};

/// The lines that one player may yet complete. They are listed at `room`, which the caller owns.
struct Prospects {
  static Prospects of(std::span<const Mask> all, Mask own, Mask opposing, LiveLine* room) {
    LiveLine* end = room;
    for (const Mask line : all) {
      end->missing = line & ~own;
      end += static_cast<int>((line & opposing) == 0);
    }
    for (LiveLine& line : std::span(room, end))
      line.weight = LiveLine::kComplete >> std::popcount(line.missing);
    return {own, {room, end}};
  }

  Prospects after_own(Mask move, LiveLine* room) const {
    LiveLine* end = room;
    for (const auto [missing, weight] : lines)
      *end++ = {missing & ~move, weight << static_cast<int>((missing & move) != 0)};
    return {stones | move, {room, end}};
  }

  Prospects after_opposing(Mask move, LiveLine* room) const {
    LiveLine* end = room;
    for (const LiveLine line : lines) {
      *end = line;
      end += static_cast<int>((line.missing & move) == 0);
    }
    return {stones, {room, end}};
  }

  Prospects(Mask own, std::span<const LiveLine> live) : stones(own), lines(live) {
    for (const auto [missing, weight] : lines) {
      const Mask pair = weight == LiveLine::kComplete / 4 ? missing : 0;
      completing |= weight == LiveLine::kComplete / 2 ? missing : 0;
      threatening_twice |= threatening & pair;
      threatening |= pair;
      potential += weight;
    }
  }

  /// The cells that would complete a line after a move to `cell`.
  Mask threats_after(Mask cell) const {
    Mask threats = 0;
    for (const auto [missing, weight] : lines)
      threats |= weight == LiveLine::kComplete / 4 && (missing & cell) != 0 ? missing : 0;
    return threats & ~cell;
  }

  Mask stones;
  std::span<const LiveLine> lines;
  Mask completing = 0;
  Mask threatening = 0;        ///< Cells of lines that miss two.
  Mask threatening_twice = 0;  ///< Cells of several such lines, which may miss the same two.
  std::uint64_t potential = 0;
};

}  // namespace posdb
