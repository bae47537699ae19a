#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

#include "solver/runtime/buffer.h"

namespace posdb {

/// One thread's stack of temporary arrays.
class Scratch {
 public:
  explicit Scratch(MemoryBudget& budget) : budget_(&budget) {}

  /// The arrays taken through a frame last until it ends.
  class Frame {
   public:
    explicit Frame(Scratch& scratch)
        : scratch_(scratch), block_(scratch.block_), used_(scratch.used_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() {
      assert(scratch_.block_ > block_ || (scratch_.block_ == block_ && scratch_.used_ >= used_));
      scratch_.block_ = block_;
      scratch_.used_ = used_;
    }

    /// The content is arbitrary.
    template <class T>
    std::span<T> take(std::size_t count) {
      static_assert(alignof(T) <= kAlignment && std::is_trivial_v<T>);
      return {::new (scratch_.allocate(count * sizeof(T))) T[count], count};
    }

   private:
    Scratch& scratch_;
    std::size_t block_;
    std::size_t used_;
  };

 private:
  static constexpr std::size_t kAlignment = 8;
  static constexpr std::size_t kBlock = std::size_t{512} << 10;

  void* allocate(std::size_t bytes) {
    bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (block_ == blocks_.size() || used_ + bytes > blocks_[block_].size()) next_block(bytes);
    return blocks_[block_].data() + std::exchange(used_, used_ + bytes);
  }

  void next_block(std::size_t bytes) {
    const std::size_t next = used_ == 0 ? block_ : block_ + 1;
    if (next == blocks_.size()) blocks_.emplace_back(*budget_, 0);
    if (blocks_[next].size() < std::max(bytes, kBlock))
      blocks_[next].reset(std::max(bytes, kBlock));
    block_ = next;
    used_ = 0;
  }

  MemoryBudget* budget_;
  std::vector<Buffer<std::byte>> blocks_;
  std::size_t block_ = 0;
  std::size_t used_ = 0;
};

}  // namespace posdb
