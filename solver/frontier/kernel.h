#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "formats/table/frontier_layout.h"
#include "solver/frontier/packed_runs.h"

namespace posdb::frontier {

/// A set of the points of a block: bit p tells of point p. A block of fewer than
/// kMinVariables cells is padded with variables that nothing depends on.
using PointSet = std::span<std::uint64_t>;
inline constexpr int kMinVariables = 12;

/// Where each bit of a child's point goes in its parent's. A point that gets kDiscard is dropped.
using BitImages = std::array<Subset, 32>;
inline constexpr Subset kDiscard = Subset{1} << 31;

/// A child, as its parent sees it.
struct ChildView {
  Runs runs;
  BitImages images{};
};

/// How many points of a block are in each of these sets. `win` and `hold` are for Left moving
/// first, to win and to draw at least, and count only positions that have no line.
struct Tally {
  std::uint64_t open = 0;  ///< No line.
  std::uint64_t both_lines = 0;
  std::uint64_t win = 0;
  std::uint64_t hold = 0;
  std::uint64_t both_win = 0;
  std::uint64_t both_hold = 0;
  std::uint64_t win_and_other_holds = 0;
};

/// The vector code, for one instruction set. All sets give the same results.
struct Kernel {
  std::string_view name;

  /// Marks each point of each child's frontier f, with its bits moved, in sets[f].
  void (*scatter)(std::span<const ChildView> views, const std::array<PointSet, 2>& sets);

  /// Marks every superset of a marked point, and all of `also`, which is closed or empty.
  void (*close_upwards)(PointSet set, PointSet also);

  /// The smallest sets that the opponent needs to keep a player out of a closed set: the
  /// complements of its largest unmarked points, in rising order. Unless `within` is empty, it
  /// takes only points marked there. Returns how many it put in `points`.
  std::size_t (*blockers)(PointSet set, PointSet within, std::vector<Subset>& points);

  /// `lines` are those that the block has whole.
  Tally (*tally)(PointSet win, PointSet hold, std::span<const Subset> lines);

  /// As `unpack_runs`. It may write kRunPadding words past the end.
  void (*unpack)(const PackedRuns& packed, std::uint16_t* out);
};

/// The kernels that this processor can run, the fastest first.
std::vector<Kernel> available_kernels();

}  // namespace posdb::frontier
