#pragma once

#include <array>
#include <span>
#include <vector>

#include "formats/table/chunk_cache.h"
#include "formats/table/container.h"
#include "formats/table/layout.h"
#include "generator/game.h"
#include "generator/symmetry.h"

// A block is all positions with one set of occupied cells. A point is a Subset of those cells, with
// bit i for the i-th of them. A player's assets are the stones that help that player: their own, or
// in misère play the opponent's. More assets never hurt, so each result is told in full by its
// frontier: the smallest sets of assets that achieve it. Finished positions are left to the rules.

namespace posdb {

using Subset = std::uint32_t;

/// The two frontiers of a block, for the player who moves second.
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

/// Blocks of one tier, in rising order: the content of a chunk.
class Blocks {
 public:
  using Frontiers = std::array<std::span<const Subset>, 2>;

  /// Throws Malformed.
  explicit Blocks(ByteView content);

  /// Appends a block to a chunk's content. `previous` is the block before it there, or 0.
  static void encode(Bytes& content, Mask previous, Mask occupied, const Frontiers& frontiers);

  const std::vector<Mask>& occupied() const { return occupied_; }
  /// In rising order.
  std::span<const Subset> frontier(std::size_t block, std::size_t which) const {
    return {points_.data() + starts_[2 * block + which],
            points_.data() + starts_[2 * block + which + 1]};
  }
  std::size_t points() const { return points_.size(); }
  std::size_t bytes() const {
    return sizeof(Subset) * (occupied_.size() + starts_.size() + points_.capacity());
  }

 private:
  std::vector<Mask> occupied_;
  std::vector<std::uint32_t> starts_ = {0};
  std::vector<Subset> points_;
};

/// Which blocks a table holds, and where. It has one block of each orbit, the least; the fullest
/// tier comes first.
struct FrontierShape {
  SymmetryGroup group;
  std::vector<Mask> first_blocks;  ///< Of each chunk.

  Bytes encode() const;
  /// Throws Malformed.
  static FrontierShape decode(const Game& game, ByteView bytes);

  /// The chunk that holds a block.
  std::size_t chunk_of(Mask occupied) const;
};

/// Answers from frontiers, with a subset test for each side.
class FrontierLayout final : public Layout {
 public:
  /// Throws Malformed. The container must outlive it.
  FrontierLayout(const Container& container, const Game& game, ByteView description,
                 std::size_t cache_bytes);

  /// Whether a game can be laid out this way.
  static bool suits(const Game& game);

  Outcome outcome(const Position& position) const override;
  void check_chunk(std::size_t chunk, ByteView content) const override;

  const FrontierShape& shape() const { return shape_; }

 private:
  const Container& container_;
  bool misere_;
  FrontierShape shape_;
  std::vector<Mask> lines_;
  ChunkCache<Blocks> cache_;
};

}  // namespace posdb
