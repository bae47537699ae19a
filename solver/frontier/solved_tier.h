#pragma once

#include <mutex>
#include <vector>

#include "solver/frontier/kernel.h"
#include "solver/frontier/tier_index.h"

namespace posdb::frontier {

/// The frontiers of one tier, for the next to read. Symmetry scatters a block's children over the
/// whole tier, so all of it must be at hand.
class SolvedTier {
 public:
  SolvedTier(TierIndex index, MemoryBudget& budget)
      : budget_(budget), index_(std::move(index)), places_(budget, index_.blocks().size()) {}

  static constexpr double kBytesPerPoint = sizeof(std::uint16_t);
  static constexpr double kBytesPerBlock = 24;

  /// Takes in one chunk of the tier. Thread-safe.
  void add(const Blocks& blocks);

  const TierIndex& index() const { return index_; }
  const void* entry(std::size_t block) const { return &places_[block]; }
  Runs runs(std::size_t block) const { return places_[block]; }

 private:
  std::uint16_t* allocate(std::size_t size);

  MemoryBudget& budget_;
  TierIndex index_;
  Buffer<Runs> places_;
  std::mutex mutex_;
  std::vector<Buffer<std::uint16_t>> slabs_;
  std::size_t used_ = 0;  ///< Of the last slab.
};

}  // namespace posdb::frontier
