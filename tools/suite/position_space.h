#pragma once

#include <bitset>
#include <deque>
#include <functional>

#include "formats/table/diagram_layout.h"
#include "generator/sampling/random.h"
#include "solver/checkpoint/result_log.h"
#include "solver/runtime/spilling_arrays.h"

namespace posdb::suite {

using Classes = std::bitset<kOutcomeCount>;

/// The positions whose paths through a diagram end in some classes, counted by stones, so that they
/// can be listed or drawn evenly. The counts are doubles: exact below kExact, and past it good to
/// fifteen digits. They are found a level at a time, and those that do not fit go to a file.
class PositionSpace {
 public:
  static constexpr double kExact = 0x1p53;
  using Visit = std::function<void(const Position&)>;

  /// `log`, if there is one, keeps each level's counts.
  PositionSpace(const StoredDiagram& diagram, Classes classes, const Game& game, Position root,
                MemoryBudget& budget, ResultLog* log = nullptr);

  /// Every arrangement that can follow `root`, legal or not.
  static PositionSpace everything(const Game& game, const Position& root, MemoryBudget& budget);

  double size(int stones) const { return paths(0, 0, stones - fixed_stones_); }
  /// `rank` is a whole number below the size, which is below kExact.
  Position at(int stones, double rank) const;
  /// What `at` gives for `count` ranks from `first`, at a few steps for each. With `in_turns`, it
  /// may leave out those whose stones could not have been placed in turn.
  void list(int stones, double first, std::uint64_t count, bool in_turns, const Visit& visit) const;
  Position draw(int stones, Random& random) const;
  /// How many it takes from `random`.
  std::size_t numbers_in_a_draw() const { return edges_.size(); }

 private:
  /// The paths with so many stones from where an edge leads, on `level`.
  double paths(std::size_t level, Edge edge, int stones) const;

  struct Listing;
  void list_below(std::size_t level, Edge at, int stones, Listing& listing) const;

  std::size_t first_path(std::size_t level, Edge edge) const;
  template <class Offset>
  Position walk(int stones, Offset offset) const;

  SiteOrder order_;
  Position root_;
  int fixed_stones_;
  std::size_t views_;       ///< 2 if a node's mirror has other counts than it has, or else 1.
  std::vector<int> tiers_;  ///< For each level, how many stone counts there are below it.
  // For each level.
  std::deque<SpillingArrays::Array<Edge>> edges_;
  std::deque<SpillingArrays::Array<double>> paths_;  ///< [node][view][stones]
};

/// From 0 up to but not including `bound`.
inline double uniform_below(double bound, Random& random) {
  return static_cast<double>(random() >> 11) * 0x1p-53 * bound;
}

}  // namespace posdb::suite
