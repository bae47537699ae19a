#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "formats/table/blocks.h"
#include "solver/frontier/kernel.h"
#include "solver/frontier/spill_file.h"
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

   private:
    friend SolvedTier;
    void add_runs(Runs runs);
    Bytes pack() const;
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
  /// Whether it has passed its quota.
  bool has_spilled() const { return has_spilled_; }

  /// Makes the first `count` chunks durable. Later ones may be added meanwhile.
  std::vector<Piece> save(std::size_t count);
  /// Takes back what `save` gave, on all threads. Throws Malformed if the file does not bear it
  /// out. `before_chunk` may throw too.
  void restore(std::span<const Piece> pieces, const std::function<void()>& before_chunk);

  const void* entry(std::size_t block) const { return &places_[block]; }
  Runs runs(std::size_t block, Scratch& scratch) const {
    const Place place = places_[block];
    return place.slab == kSpilled ? read(place, scratch)
                                  : Runs(slabs_[place.slab].data() + place.start, place.size);
  }

 private:
  static constexpr std::uint32_t kSpilled = UINT32_MAX;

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
  SpillFile spill_;
  std::vector<Piece> pieces_;  ///< Of each chunk; empty until it is written.
  std::atomic<bool> has_spilled_ = false;
};

}  // namespace posdb::frontier
