#pragma once

#include <array>
#include <span>
#include <vector>

#include "formats/table/chunk.h"
#include "generator/symmetry/line_symmetries.h"

// A block is all positions with one set of occupied cells. A point is a Subset of those cells, with
// bit i for the i-th of them. A player's assets are the stones that help that player: their own, or
// in misère play the opponent's. More assets never hurt, so each result is told in full by its
// frontier: the smallest sets of assets that achieve it. Finished positions are left to the rules.

namespace posdb {

using Subset = std::uint32_t;

/// The two frontiers of a block, for the player who moves second. Their points rise.
using Frontiers = std::array<std::span<const Subset>, 2>;
inline constexpr std::size_t kToWin = 0;
inline constexpr std::size_t kToDraw = 1;  ///< To draw at least; without the points that also win.

/// `cells` as a point of the block `occupied`.
constexpr Subset to_subset(Mask cells, Mask occupied) {
  Subset point = 0;
  for (Subset bit = 1; occupied != 0; occupied &= occupied - 1, bit *= 2) {
    point |= (cells & occupied & -occupied) != 0 ? bit : 0;
  }
  return point;
}

/// Builds a chunk's content from blocks of one tier, in rising order.
class BlockWriter {
 public:
  void add(Mask occupied, const Frontiers& frontiers);
  /// Leaves the writer empty, for the next chunk.
  ChunkContent finish();

 private:
  void add(std::span<const Subset> frontier);

  Mask previous_ = 0;
  std::array<Bytes, 4> streams_;
  std::vector<std::uint32_t> jumps_;
};

/// A chunk's content, decoded.
class Blocks {
 public:
  /// Throws Malformed.
  explicit Blocks(ByteView content);

  const std::vector<Mask>& occupied() const { return occupied_; }
  Frontiers frontiers(std::size_t block) const {
    return {frontier(2 * block), frontier(2 * block + 1)};
  }
  std::size_t bytes() const {
    return sizeof(Subset) * (occupied_.size() + starts_.size() + points_.size());
  }

 private:
  std::span<const Subset> frontier(std::size_t i) const {
    return {points_.data() + starts_[i], points_.data() + starts_[i + 1]};
  }

  std::vector<Mask> occupied_;
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<Subset> points_;
};

}  // namespace posdb
