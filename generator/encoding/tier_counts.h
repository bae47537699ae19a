#pragma once

#include <cstdint>
#include <vector>

namespace posdb {

/// The number of ways to spread stones over sites of limited capacity. With every capacity 1,
/// these are the binomial coefficients.
class TierCounts {
 public:
  /// Counts tiers of up to `max_stones` stones.
  TierCounts(const std::vector<int>& capacities, int max_stones);

  /// The stones on each site in the spread that has this rank. The last site changes slowest.
  std::vector<int> unrank(int stones, std::uint64_t rank) const;

  /// Steps to the spread of the next rank, if there is one.
  void advance(std::vector<int>& spread) const;

  /// The ways to put `stones` on all sites, each in one of some colours. Throws InputError if that
  /// is too many.
  std::uint64_t tier_size(int stones, int colours) const;

 private:
  /// The ways to put `stones` on the first `sites` sites.
  std::uint64_t ways(int sites, int stones) const { return ways_[sites][stones]; }

  std::vector<int> capacities_;
  std::vector<std::vector<std::uint64_t>> ways_;
};

}  // namespace posdb
