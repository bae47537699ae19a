#pragma once

#include <bitset>
#include <vector>

#include "formats/table/diagram_layout.h"
#include "formats/table/header.h"
#include "solver/checkpoint/workspace.h"
#include "solver/diagram/store/progress.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/job_control.h"

namespace posdb::diagram {

/// Counts a stored diagram's paths to each class, by the stones along them: from the leaves up,
/// with two levels in memory. Where those would be large, it takes a few classes in each pass.
class PathCounter {
 public:
  using Classes = std::bitset<kOutcomeCount>;

  /// Between two calls of `advance`.
  struct PartialCount {
    Census census;
    Classes counted;
    Classes in_hand;
    std::size_t level = 0;
    /// For each node of that level, how many ways of filling the sites below give each class in
    /// hand and each stone count. The numbers are base 2^32: digits[node][class][limb][stones].
    Buffer<std::uint32_t> digits;
  };

  PathCounter(const StoredDiagram& diagram, const Rules& rules, const Position& root,
              MemoryBudget& budget, JobControl& control);

  /// Goes on from a state, whose digits are then to be filled in. Throws Malformed.
  void resume(Census census, Classes counted, Classes in_hand, std::size_t level);

  bool done() const { return state_.counted == present_; }
  /// Counts one more level, on all threads. If it throws, the state is as it was.
  void advance();
  const PartialCount& state() const { return state_; }

 private:
  /// The numbers that a node has for one class.
  struct Extent {
    std::size_t limbs;
    std::size_t tiers;
  };

  std::size_t digits_on(std::size_t level) const;
  void begin_pass();
  void count_level();
  void end_pass();

  const StoredDiagram& diagram_;
  MemoryBudget& budget_;
  JobControl& control_;
  int fixed_stones_;
  std::vector<Extent> extents_;  ///< For each level.
  Classes present_;
  PartialCount state_;
};

/// Counts with checkpoints, and goes on from `earlier` if that is one of them. They hold the
/// header, and the chunks of `table` if it is still being written.
Census take_census(const StoredDiagram& diagram, const Rules& rules, Header header,
                   Workspace& workspace, const DiagramProgress& earlier, ContainerWriter* table,
                   MemoryBudget& budget, JobControl& control);

}  // namespace posdb::diagram
