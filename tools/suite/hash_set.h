#pragma once

#include <memory>
#include <utility>

#include "solver/runtime/buffer.h"

namespace posdb::suite {

/// A set of 63-bit hashes, within a memory budget. It may be copied while it is empty.
class HashSet {
 public:
  explicit HashSet(MemoryBudget& budget) : budget_(&budget) {}

  /// Whether it was new.
  bool insert(std::uint64_t hash) {
    if (!slots_ || 2 * size_ >= slots_->size()) grow();
    if (std::exchange(slot_for(hash | 1), hash | 1) != 0) return false;
    ++size_;
    return true;
  }

 private:
  std::uint64_t& slot_for(std::uint64_t hash) const {
    const Buffer<std::uint64_t>& slots = *slots_;
    std::size_t i = hash % slots.size();
    while (slots[i] != 0 && slots[i] != hash) i = (i + 1) % slots.size();
    return slots[i];
  }

  void grow() {
    const auto old =
        std::exchange(slots_, std::make_shared<Buffer<std::uint64_t>>(*budget_, 3 * size_ + 1021));
    for (const std::uint64_t hash : old ? old->span() : std::span<std::uint64_t>())
      if (hash != 0) slot_for(hash) = hash;
  }

  MemoryBudget* budget_;
  std::uint64_t size_ = 0;
  std::shared_ptr<Buffer<std::uint64_t>> slots_;  ///< 0 marks a vacant one.
};

}  // namespace posdb::suite
