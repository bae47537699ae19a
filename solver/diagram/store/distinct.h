#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "solver/diagram/store/node_id.h"
#include "solver/runtime/scratch.h"

namespace posdb::diagram {

/// Gathers the distinct pairs of a batch. It has no branch to mispredict,
/// at the price of letting a few repeats through, which only repeats a little work.
class DistinctPairs {
 public:
  DistinctPairs(Scratch::Frame& frame, std::size_t most)
      : pairs_(frame.take<Pair>(most)),
        recent_(frame.take<std::uint16_t>(std::bit_ceil(4 * most))),
        shift_(64 - std::countr_zero(recent_.size())) {
    std::ranges::fill(recent_, 0);
  }

  static constexpr std::size_t kMost = UINT16_MAX;

  /// The pair's place in `pairs()`.
  std::uint32_t add(Pair pair) {
    std::uint16_t& last = recent_[pair.key() * kGoldenRatio >> shift_];
    pairs_[count_] = pair;
    const std::uint32_t place = pairs_[last] == pair ? last : count_;
    count_ += static_cast<std::uint32_t>(place == count_);
    last = static_cast<std::uint16_t>(place);
    return place;
  }

  std::span<Pair> pairs() const { return pairs_.first(count_); }

 private:
  std::span<Pair> pairs_;
  std::span<std::uint16_t> recent_;
  int shift_;
  std::uint32_t count_ = 0;
};

}  // namespace posdb::diagram
