#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "formats/table/blocks.h"
#include "solver/checkpoint/spill_file.h"
#include "solver/frontier/kernel.h"
#include "solver/frontier/tier_index.h"

namespace posdb::frontier {

/// The frontiers of one tier, for the next to read. Symmetry scatters a block's children over the
/// whole tier, so all of it must be at hand: in memory up to a quota, and past that in a file. A
/// chunk is one piece of that file: for each block, a varint size and its packed runs.
class SolvedTier {
 public:
  /// The blocks of a chunk, on their way in.
  class Batch {
   public:
    void add(const Frontiers& frontiers);
    /// As a piece of the file.
    Bytes pack() const;

   private:
    friend SolvedTier;
    void add_runs(Runs runs);
    /// `piece` is followed by kPackedPadding bytes. Throws Malformed.
    static Batch unpack(ByteView piece);

    std::vector<std::uint16_t> runs_;
    std::vector<std::size_t> ends_;
  };

  /// Where a spilled block is read to.
  struct Scratch {
    Bytes packed;
    std::vector<std::uint16_t> runs;
  };

  using Piece = SpillFile::Piece;

  SolvedTier(TierIndex index, std::size_t blocks_in_chunk, std::size_t quota,
             SpillFile::Open open_spill, MemoryBudget& budget)
      : budget_(budget),
        index_(std::move(index)),
        blocks_in_chunk_(blocks_in_chunk),
        places_(budget, index_.blocks().size()),
        quota_(quota),
        spill_(std::move(open_spill)),
        pieces_((places_.size() - 1) / blocks_in_chunk + 1) {}

  static constexpr double kBytesPerPoint = sizeof(std::uint16_t);
  static constexpr double kBytesPerBlock = 16;

  const TierIndex& index() const { return index_; }
  std::size_t chunks() const { return pieces_.size(); }
  std::span<const Mask> blocks_of(std::size_t chunk) const {
    const auto rest = index_.blocks().subspan(chunk * blocks_in_chunk_);
    return rest.first(std::min(blocks_in_chunk_, rest.size()));
  }

  /// Empties the batch into a chunk. Thread-safe.
  void add(std::size_t chunk, Batch& batch);
  /// The same for a piece. Throws Malformed.
  void add_piece(std::size_t chunk, Bytes piece);
  /// A chunk that it has, as a piece.
  Bytes piece(std::size_t chunk);
  /// Whether it has passed its quota.
  bool has_spilled() const { return has_spilled_; }

  /// Puts a chunk that it has in the file, unless it is there. Thread-safe.
  void file_chunk(std::size_t chunk);
  /// Makes the first `count` chunks durable. Later ones may be added meanwhile.
  std::vector<Piece> save(std::size_t count);
  /// Takes the pieces that `save` gave, for `saved_piece` to read. Both throw Malformed if the file
  /// does not bear them out.
  void reopen(std::span<const Piece> pieces);
  Bytes saved_piece(std::size_t chunk) const;

  // Where a tier is spread over ranks, each adds only its own chunks.

  /// Puts another's chunk in the file, for `save`.
  void file_piece(std::size_t chunk, ByteView piece) { pieces_[chunk] = spill_.append(piece); }

  std::size_t chunk_of(std::size_t block) const { return block / blocks_in_chunk_; }
  /// Starts to fetch one of its own blocks, unless that is spilled.
  void prefetch_runs(std::size_t block) const {
    const Place place = places_[block];
    if (place.slab != kSpilled)
      prefetch_start({slabs_[place.slab].data() + place.start, place.size});
  }
  /// Has `runs` give this for another's block, until `give_back`.
  void borrow(std::size_t block, Runs runs) {
    places_[block] = {borrowed_.size(), 0, kBorrowed};
    borrowed_.push_back(runs);
  }
  void give_back() { borrowed_.clear(); }

  const void* entry(std::size_t block) const { return &places_[block]; }
  Runs runs(std::size_t block, Scratch& scratch) const {
    const Place place = places_[block];
    if (place.slab < kBorrowed) return {slabs_[place.slab].data() + place.start, place.size};
    return place.slab == kSpilled ? read(place, scratch) : borrowed_[place.start];
  }

  // For a reader of many spilled blocks at once.

  /// An offset and a size, which is 0 if the block is in memory.
  std::pair<std::uint64_t, std::uint32_t> place_in_file(std::size_t block) const {
    const Place place = places_[block];
    return {place.start, place.slab == kSpilled ? place.size : 0};
  }
  /// The result lies in `buffer`, followed by kPackedPadding bytes.
  ByteView read_file(std::uint64_t offset, std::size_t size, Bytes& buffer) const;
  [[noreturn]] static void damaged();

 private:
  static constexpr std::uint32_t kSpilled = UINT32_MAX;
  static constexpr std::uint32_t kBorrowed = kSpilled - 1;

  /// In words of a slab, or in bytes of the file.
  struct Place {
    std::uint64_t start;
    std::uint32_t size;
    std::uint32_t slab;
  };
  static_assert(sizeof(Place) == kBytesPerBlock);

  std::span<Place> places_of(std::size_t chunk) const {
    return places_.span().subspan(chunk * blocks_in_chunk_, blocks_of(chunk).size());
  }
  bool is_in_file(std::size_t chunk) const { return pieces_[chunk].size > 0; }
  bool hold(std::size_t chunk, const Batch& batch);
  Batch held(std::size_t chunk);
  void point_to_piece(std::size_t chunk, ByteView content);
  Runs read(Place place, Scratch& scratch) const;

  MemoryBudget& budget_;
  TierIndex index_;
  std::size_t blocks_in_chunk_;
  Buffer<Place> places_;
  std::mutex mutex_;   ///< For the quota and the slabs.
  std::size_t quota_;  ///< What is left of it.
  std::vector<Buffer<std::uint16_t>> slabs_;
  std::size_t used_ = 0;  ///< Of the last slab.
  std::vector<Runs> borrowed_;
  SpillFile spill_;
  std::vector<Piece> pieces_;  ///< Of each chunk; empty until it is written.
  std::atomic<bool> has_spilled_ = false;
};

}  // namespace posdb::frontier
