#pragma once

#include <span>

#include "formats/table/block_space.h"
#include "generator/encoding/hashing.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/job_control.h"

namespace posdb::dense {

/// The stored blocks of a section, numbered in the order of their keys.
class BlockIndex {
 public:
  /// At most what it takes for each block.
  static constexpr std::size_t kBytesPerBlock = 8 + 4 * 4;

  BlockIndex(const BlockSpace& space, const BlockSpace::Counts& counts, MemoryBudget& budget,
             const JobControl& control);

  std::size_t size() const { return keys_.size(); }
  std::span<const BlockKey> keys() const { return keys_.span(); }

  void prefetch(BlockKey key) const { __builtin_prefetch(&slots_[first_slot(key)]); }
  /// The key is the least of its orbit, and has the section's counts.
  std::size_t find(BlockKey key) const {
    std::size_t slot = first_slot(key);
    while (keys_[slots_[slot] - 1] != key) slot = (slot + 1) & (slots_.size() - 1);
    return slots_[slot] - 1;
  }

 private:
  std::size_t first_slot(BlockKey key) const { return key * kGoldenRatio >> shift_; }

  Buffer<BlockKey> keys_;
  Buffer<std::uint32_t> slots_;  ///< A hash table of the blocks' numbers, plus 1.
  int shift_;
};

}  // namespace posdb::dense
