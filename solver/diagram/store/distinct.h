#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "solver/diagram/store/node_id.h"
#include "solver/runtime/scratch.h"

namespace posdb::diagram {

/// Gathers the distinct items of a batch. It has no branch to mispredict,
/// at the price of letting a few repeats through, which only repeats a little work.
template <class Item>
class Distinct {
 public:
  Distinct(Scratch::Frame& frame, std::size_t most)
      : items_(frame.take<Item>(most)),
        recent_(frame.take<std::uint16_t>(std::bit_ceil(4 * most))),
        shift_(64 - std::countr_zero(recent_.size())) {
    std::ranges::fill(recent_, 0);
  }

  static constexpr std::size_t kMost = UINT16_MAX;

  /// The item's place in `items()`.
  std::uint32_t add(Item item) {
    std::uint16_t& last = recent_[item.key() * kGoldenRatio >> shift_];
    items_[count_] = item;
    const std::uint32_t place = items_[last] == item ? last : count_;
    count_ += static_cast<std::uint32_t>(place == count_);
    last = static_cast<std::uint16_t>(place);
    return place;
  }

  std::span<Item> items() const { return items_.first(count_); }

 private:
  std::span<Item> items_;
  std::span<std::uint16_t> recent_;
  int shift_;
  std::uint32_t count_ = 0;
};

}  // namespace posdb::diagram
