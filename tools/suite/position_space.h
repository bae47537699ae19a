#pragma once

#include <bitset>

#include "generator/sampling/random.h"
#include "solver/diagram/finish/flat_diagram.h"

namespace posdb::suite {

using Classes = std::bitset<kOutcomeCount>;

/// The positions whose paths through a diagram end in some classes, counted by stones, so that they
/// can be listed or drawn evenly. The counts are doubles: exact below kExact, and past it good to
/// fifteen digits.
class PositionSpace {
 public:
  static constexpr double kExact = 0x1p53;

  PositionSpace(diagram::FlatDiagram diagram, Classes classes, const Game& game, Position root,
                MemoryBudget& budget);

  /// Every arrangement that can follow `root`, legal or not.
  static PositionSpace everything(const Game& game, const Position& root, MemoryBudget& budget);

  double size(int stones) const { return paths(0, 0, stones - fixed_stones_); }
  /// `rank` is a whole number below the size, which is below kExact.
  Position at(int stones, double rank) const;
  Position draw(int stones, Random& random) const;

 private:
  /// The paths with so many stones from where an edge leads, on `level`.
  double paths(std::size_t level, Edge edge, int stones) const;

  template <class Offset>
  Position walk(int stones, Offset offset) const;

  diagram::FlatDiagram diagram_;
  Position root_;
  int fixed_stones_;
  std::size_t views_;       ///< 2 if a node's mirror has other counts than it has, or else 1.
  std::vector<int> tiers_;  ///< For each level, how many stone counts there are below it.
  std::vector<Buffer<double>> paths_;  ///< For each level: [node][view][stones].
};

/// From 0 up to but not including `bound`.
inline double uniform_below(double bound, Random& random) {
  return static_cast<double>(random() >> 11) * 0x1p-53 * bound;
}

}  // namespace posdb::suite
