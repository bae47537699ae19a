#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "formats/io/file_system.h"
#include "formats/table/blocks.h"
#include "solver/frontier/kernel.h"
#include "solver/frontier/tier_index.h"

namespace posdb::frontier {

/// The frontiers of one tier, for the next to read. Symmetry scatters a block's children over the
/// whole tier, so all of it must be at hand: in memory up to a quota, and past that in a file.
class SolvedTier {
 public:
  /// Consecutive blocks, on their way in.
  class Batch {
   public:
    void add(const Frontiers& frontiers);

   private:
    friend SolvedTier;
    std::vector<std::uint16_t> runs_;
    std::vector<std::size_t> ends_;
  };

  using OpenSpill = std::function<std::unique_ptr<File>()>;

  SolvedTier(TierIndex index, std::size_t quota, OpenSpill open_spill, MemoryBudget& budget)
      : budget_(budget),
        index_(std::move(index)),
        places_(budget, index_.blocks().size()),
        quota_(quota),
        open_spill_(std::move(open_spill)) {}

  static constexpr double kBytesPerPoint = sizeof(std::uint16_t);
  static constexpr double kBytesPerBlock = 16;

  /// Empties the batch into the blocks from number `first` on. Thread-safe.
  void add(std::size_t first, Batch& batch);

  const TierIndex& index() const { return index_; }
  const void* entry(std::size_t block) const { return &places_[block]; }

  /// A block that was spilled is read into `buffer`.
  Runs runs(std::size_t block, std::vector<std::uint16_t>& buffer) const {
    const Place place = places_[block];
    return place.slab == kSpilled ? read(place, buffer)
                                  : Runs(slabs_[place.slab].data() + place.start, place.size);
  }

 private:
  static constexpr std::uint32_t kSpilled = UINT32_MAX;

  struct Place {
    std::uint64_t start;
    std::uint32_t size;
    std::uint32_t slab;
  };
  static_assert(sizeof(Place) == kBytesPerBlock);

  Place store(Runs runs);
  Runs read(Place place, std::vector<std::uint16_t>& buffer) const;

  MemoryBudget& budget_;
  TierIndex index_;
  Buffer<Place> places_;
  std::size_t quota_;  ///< What is left of it.
  OpenSpill open_spill_;
  std::mutex mutex_;
  std::vector<Buffer<std::uint16_t>> slabs_;
  std::size_t used_ = 0;  ///< Of the last slab.
  std::unique_ptr<File> spill_;
  std::uint64_t spilled_ = 0;
};

}  // namespace posdb::frontier
