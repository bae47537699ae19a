#pragma once

#include <map>
#include <vector>

#include "formats/table/chunk_cache.h"
#include "formats/table/container.h"
#include "formats/table/dense_chunk.h"
#include "formats/table/header.h"
#include "formats/table/layout.h"
#include "generator/game/game.h"

namespace posdb {

/// The description of a dense table. Its blocks come in sections, each with one count of each kind.
struct DenseShape {
  struct Section {
    BlockSpace::Counts counts;
    std::vector<BlockKey> first_keys;  ///< Of each run of blocks that share a chunk.
  };

  /// More would take more memory for one block than any machine has.
  static constexpr int kMostVariables = 40;

  static BlockSpace space_of(const Game& game, const Position& root,
                             std::vector<std::vector<int>> group,
                             std::optional<compiler::Mirror> mirror);

  Bytes encode() const;
  /// Throws Malformed.
  static DenseShape decode(const Game& game, const Position& root, ByteView bytes);

  /// Whether the table answers for positions with these counts.
  bool covers(const BlockSpace::Counts& counts) const;
  /// The same, whatever the hands are.
  bool is_within_bounds(const BlockSpace::Counts& counts) const;

  BlockSpace space;
  BlockSpace::Counts least;  ///< Of the total of each kind.
  BlockSpace::Counts most;
  int results;  ///< As in DenseCut.
  /// Those that its positions can have, in rising order. A move out of turn may lead to others, and
  /// those have sections too, but perhaps for only one side to move.
  std::vector<Hands> hands;
  /// In the order of the file. One in which every position is illegal may be left out.
  std::vector<Section> sections;
  std::optional<std::size_t> deepest_chunk{};  ///< The first that has the greatest depth.
};

void write_sections(ByteWriter& out, const std::vector<DenseShape::Section>& sections);
/// Throws Malformed.
std::vector<DenseShape::Section> read_sections(ByteReader& in);

/// Finds where in a table a legal position's scores are. Its calls throw Malformed if they are
/// missing.
class DenseIndex {
 public:
  struct Address {
    std::size_t chunk;
    BlockKey key;
    std::uint64_t number;
  };
  using Load = std::function<std::shared_ptr<const DenseChunk>(std::size_t chunk)>;

  DenseIndex(DenseShape shape, bool has_depth);

  const DenseShape& shape() const { return shape_; }
  std::size_t chunks() const { return first_chunks_.back(); }
  std::size_t section_of(std::size_t chunk) const;
  DenseChunk decode(std::size_t chunk, Bytes content) const;
  /// The number, in its block, of a chunk's first position.
  std::uint64_t first_number(std::size_t chunk) const;

  bool has(std::span<const State> position, Side mover) const {
    return sections_.contains(shape_.space.stored(shape_.space.counts(position), mover));
  }
  Address address(std::span<const State> position, Side mover) const;
  DenseScore score(const DenseChunk& chunk, const Address& address, Side mover) const;
  Entry entry(const Position& position, const Load& load) const;

 private:
  DenseCut cut_of(std::size_t section) const;

  DenseShape shape_;
  bool has_depth_;
  std::map<BlockSpace::Counts, std::size_t> sections_;
  std::vector<std::size_t> first_chunks_ = {0};
};

class DenseLayout final : public Layout {
 public:
  /// The arguments must outlive it. Throws Malformed.
  DenseLayout(const Container& container, const Game& game, const Header& header,
              std::size_t cache_bytes);

  const DenseShape& shape() const { return index_.shape(); }
  const DenseIndex& index() const { return index_; }
  std::shared_ptr<const DenseChunk> cached(std::size_t chunk) const;

  bool covers(std::span<const State> position) const override;
  Entry entry(const Position& position) const override;
  std::optional<HalfEntry> half_entry(const Position& position, Side mover) const override;
  void outcomes(std::span<const State> positions, std::span<Outcome> results,
                const ForEach& for_each) const override;
  void check_chunk(std::size_t chunk, ByteView content) const override;

 private:
  void read_in_order(std::span<const State> positions, std::span<Outcome> results) const;

  const Container& container_;
  const Rules& rules_;
  DenseIndex index_;
  ChunkCache<DenseChunk> cache_;
};

}  // namespace posdb
