#include "generator/encoding/tier_counts.h"

#include <fmt/format.h>

#include <algorithm>

#include "posdb/error.h"

namespace posdb {
namespace {

/// Stands for every count that 64 bits cannot hold.
constexpr std::uint64_t kTooMany = UINT64_MAX;

}  // namespace

TierCounts::TierCounts(const std::vector<int>& capacities, int max_stones)
    : capacities_(capacities), ways_(1, std::vector<std::uint64_t>(max_stones + 1)) {
  ways_[0][0] = 1;
  for (const int capacity : capacities) {
    const std::vector<std::uint64_t>& before = ways_.back();
    std::vector<std::uint64_t> row(before.size());
    __uint128_t window = 0;  // The sum of before[stones - capacity .. stones].
    for (int stones = 0; stones <= max_stones; ++stones) {
      window += before[stones];
      if (stones > capacity) window -= before[stones - capacity - 1];
      row[stones] = static_cast<std::uint64_t>(std::min<__uint128_t>(window, kTooMany));
    }
    ways_.push_back(std::move(row));
  }
}

std::vector<int> TierCounts::unrank(int stones, std::uint64_t rank) const {
  std::vector<int> spread(capacities_.size());
  for (int site = static_cast<int>(spread.size()) - 1; site >= 0; --site) {
    for (; rank >= ways(site, stones); --stones) {
      rank -= ways(site, stones);
      ++spread[site];
    }
  }
  return spread;
}

void TierCounts::advance(std::vector<int>& spread) const {
  // Move one stone up to the lowest site that can take it, and let the rest fall to the bottom.
  int loose = 0;
  for (std::size_t site = 0; site < spread.size(); ++site) {
    if (loose > 0 && spread[site] < capacities_[site]) {
      ++spread[site];
      --loose;
      for (std::size_t low = 0; low < site; ++low) {
        spread[low] = std::min(loose, capacities_[low]);
        loose -= spread[low];
      }
      return;
    }
    loose += spread[site];
  }
}

std::uint64_t TierCounts::tier_size(int stones, int colours) const {
  __uint128_t size = ways_.back()[stones];
  for (int i = 0; i < stones && size < kTooMany; ++i) size *= colours;
  if (size >= kTooMany)
    throw InputError(fmt::format("the positions with {} stones are too many to list", stones));
  return static_cast<std::uint64_t>(size);
}

}  // namespace posdb
