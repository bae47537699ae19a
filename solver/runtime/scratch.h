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
  /// What is free of the last block in use.
  struct Top {
    std::size_t blocks = 0;
    std::byte* next = nullptr;
    std::byte* end = nullptr;
  };

 public:
  explicit Scratch(MemoryBudget& budget) : budget_(&budget) {}

  /// The arrays taken through a frame last until it ends.
  class Frame {
   public:
    explicit Frame(Scratch& scratch) : scratch_(scratch), top_(scratch.top_) {}
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() {
      assert(scratch_.top_.blocks > top_.blocks ||
             (scratch_.top_.blocks == top_.blocks && scratch_.top_.next >= top_.next));
      scratch_.top_ = top_;
    }

    /// The content is arbitrary.
    template <class T>
    std::span<T> take(std::size_t count) {
      static_assert(alignof(T) <= kAlignment && std::is_trivial_v<T>);
      return {::new (scratch_.allocate(count * sizeof(T))) T[count], count};
    }

   private:
    Scratch& scratch_;
    Top top_;
  };

 private:
  static constexpr std::size_t kAlignment = 8;
  static constexpr std::size_t kBlock = std::size_t{512} << 10;

  [[gnu::always_inline]] void* allocate(std::size_t bytes) {
    bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes >= static_cast<std::size_t>(top_.end - top_.next)) [[unlikely]]
      next_block(bytes);
    return std::exchange(top_.next, top_.next + bytes);
  }

  [[gnu::noinline]] void next_block(std::size_t bytes) {
    if (top_.blocks == blocks_.size()) blocks_.emplace_back(*budget_, 0);
    Buffer<std::byte>& block = blocks_[top_.blocks];
    if (block.size() < std::max(bytes, kBlock)) block.reset(std::max(bytes, kBlock));
    top_ = {top_.blocks + 1, block.begin(), block.end()};
  }

  MemoryBudget* budget_;
  std::vector<Buffer<std::byte>> blocks_;
  Top top_;
};

}  // namespace posdb
