#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include "formats/table/blocks.h"
#include "formats/table/chunk_cache.h"
#include "formats/table/container.h"
#include "formats/table/header.h"
#include "formats/table/layout.h"
#include "generator/game/game.h"
#include "generator/search/endgame.h"
#include "generator/symmetry/line_symmetries.h"

namespace posdb {

/// The stones of the fullest tier that a table stores.
constexpr int most_stored_stones(int cells, int searched_cells) {
  return searched_cells == 0 ? cells : cells - searched_cells - 1;
}

/// Which blocks a table holds, and where. It has one block of each orbit, the least; the fullest
/// tier comes first.
struct FrontierShape {
  SymmetryGroup group;
  std::vector<Mask> first_blocks;  ///< Of each chunk.

  Bytes encode() const;
  /// Throws Malformed.
  static FrontierShape decode(const Game& game, const Header& header);

  /// The chunk that holds a block.
  std::size_t chunk_of(Mask occupied) const;
};

/// Answers from frontiers, with a subset test for each side; and past the stored tiers, by search.
class FrontierLayout final : public Layout {
 public:
  /// Throws Malformed. The container must outlive it.
  FrontierLayout(const Container& container, const Game& game, const Header& header,
                 std::size_t cache_bytes);

  /// Whether a game can be laid out this way.
  static bool suits(const Game& game);

  Entry entry(const Position& position) const override;
  void outcomes(std::span<const State> positions, std::span<Outcome> results,
                const ForEach& for_each) const override;
  void check_chunk(std::size_t chunk, ByteView content) const override;

  const FrontierShape& shape() const { return shape_; }

 private:
  /// An unfinished position, as its block is stored.
  struct Lookup {
    Mask occupied;
    Mask left;  ///< Left's assets.
  };

  std::array<Mask, 2> assets(std::span<const State> position) const;
  bool is_stored(Mask occupied) const { return std::popcount(occupied) <= most_stones_; }
  EndgameSearch new_search() const { return {lines_, static_cast<int>(bits_.size()), misere_}; }
  Outcome searched(EndgameSearch& search, Mask left, Mask right) const;
  Lookup lookup(Mask left, Mask right) const;
  Blocks decode(std::size_t chunk) const;
  std::shared_ptr<const Blocks> cached(std::size_t chunk) const;
  Outcome outcome(const Blocks& blocks, Lookup position) const;

  const Container& container_;
  bool misere_;
  FrontierShape shape_;
  int most_stones_;
  std::vector<int> bits_;
  std::vector<Mask> lines_;
  ChunkCache<Blocks> cache_;
};

}  // namespace posdb
