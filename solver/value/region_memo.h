#pragma once

#include <cassert>
#include <optional>

#include "solver/runtime/buffer.h"
#include "solver/runtime/prefetch.h"
#include "solver/value/region.h"

namespace posdb::value {

/// Remembers a number for each region that is not empty. It grows while its budget allows, and then
/// lets new regions push out old ones.
template <class Set>
class RegionMemo {
 public:
  explicit RegionMemo(MemoryBudget& budget, int threads = 1)
      : budget_(budget), sharers_(threads), entries_(budget, kFirstSize) {}

  void prefetch(const Region<Set>& region) const { posdb::prefetch(&entries_[home(region)]); }

  std::optional<std::uint32_t> find(const Region<Set>& region) const {
    const Slot& entry = entries_[place(region)];
    return entry.region == region ? std::optional(entry.result) : std::nullopt;
  }

  void insert(const Region<Set>& region, std::uint32_t result) {
    assert(region != Region<Set>{});
    // Other memos of the budget may be growing too.
    if (2 * ++size_ > entries_.size() && 2 * entries_.bytes() * sharers_ < budget_.room()) {
      const Buffer<Slot> old = std::exchange(entries_, Buffer<Slot>(budget_, 2 * entries_.size()));
      for (const Slot& entry : old) {
        if (entry.region != Region<Set>{}) entries_[place(entry.region)] = entry;
      }
    }
    entries_[place(region)] = {region, result};
  }

 private:
  static constexpr std::size_t kFirstSize = 256;
  static constexpr std::size_t kLongestProbe = 8;

  struct Slot {
    Region<Set> region;
    std::uint32_t result;
  };

  std::size_t home(const Region<Set>& region) const {
    return region.hash() >> std::countl_zero(entries_.size() - 1);
  }

  /// The region's entry, or a vacant one, or the one to give up.
  std::size_t place(const Region<Set>& region) const {
    const std::size_t first = home(region);
    for (std::size_t i = 0; i < kLongestProbe; ++i) {
      const std::size_t at = (first + i) & (entries_.size() - 1);
      if (entries_[at].region == region || entries_[at].region == Region<Set>{}) return at;
    }
    return (first + region.hash() % kLongestProbe) & (entries_.size() - 1);
  }

  MemoryBudget& budget_;
  std::size_t sharers_;
  Buffer<Slot> entries_;
  std::size_t size_ = 0;
};

}  // namespace posdb::value
