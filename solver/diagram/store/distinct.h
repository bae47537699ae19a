#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "solver/runtime/scratch.h"

namespace posdb::diagram {

/// Numbers the distinct items of a batch. It has no branch to mispredict, at the price of letting a
/// few repeats through, which only repeats a little work.
class Distinct {
 public:
  Distinct(Scratch::Frame& frame, std::size_t most)
      : recent_(frame.take<std::uint32_t>(std::bit_ceil(2 * most))) {
    std::ranges::fill(recent_, 0);
  }

  /// The item's place in `items`, which it fills. The low bits of `hash` count.
  template <class Item>
  std::uint32_t number(std::uint64_t hash, Item item, std::span<Item> items) {
    std::uint32_t& last = recent_[hash & (recent_.size() - 1)];
    items[count_] = item;
    const auto [a, b] = std::bit_cast<std::array<std::uint64_t, 2>>(items[last]);
    const auto [c, d] = std::bit_cast<std::array<std::uint64_t, 2>>(item);
    const std::uint32_t place = ((a ^ c) | (b ^ d)) == 0 ? last : count_;
    count_ += static_cast<std::uint32_t>(place == count_);
    return last = place;
  }

  std::size_t count() const { return count_; }

 private:
  std::span<std::uint32_t> recent_;
  std::uint32_t count_ = 0;
};

}  // namespace posdb::diagram
