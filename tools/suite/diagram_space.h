#pragma once

#include <deque>
#include <memory>

#include "formats/table/diagram_layout.h"
#include "solver/checkpoint/result_log.h"
#include "solver/runtime/spilling_arrays.h"
#include "tools/suite/filters.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

/// The positions whose paths through a diagram end in some classes. The paths are counted a level
/// at a time, and the counts that do not fit go to a file.
class DiagramSpace final : public PositionSpace {
 public:
  /// `log`, if there is one, keeps each level's counts.
  DiagramSpace(const StoredDiagram& diagram, Classes classes, const Game& game, Position root,
               MemoryBudget& budget, ResultLog* log = nullptr);

  /// Every arrangement that can follow `root`, legal or not.
  static std::unique_ptr<DiagramSpace> everything(const Game& game, const Position& root,
                                                  MemoryBudget& budget);

  double size(int stones) const override { return paths(0, 0, stones - fixed_stones_); }
  Candidate at(int stones, double rank) const override;
  /// At a few steps for each.
  void list(int stones, double first, std::uint64_t count, bool in_turns,
            const Visit& visit) const override;
  Candidate draw(int stones, Random& random) const override;
  std::size_t numbers_in_a_draw() const override { return edges_.size(); }

 private:
  /// The paths with so many stones from where an edge leads, on `level`.
  double paths(std::size_t level, Edge edge, int stones) const;

  struct Listing;
  void list_below(std::size_t level, Edge at, int stones, Listing& listing) const;

  std::size_t first_path(std::size_t level, Edge edge) const;
  template <class Offset>
  Candidate walk(int stones, Offset offset) const;

  SiteOrder order_;
  Position root_;
  int fixed_stones_;
  std::size_t views_;       ///< 2 if a node's mirror has other counts than it has, or else 1.
  std::vector<int> tiers_;  ///< For each level, how many stone counts there are below it.
  // For each level.
  std::deque<SpillingArrays::Array<Edge>> edges_;
  std::deque<SpillingArrays::Array<double>> paths_;  ///< [node][view][stones]
};

}  // namespace posdb::suite
