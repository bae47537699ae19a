#pragma once

#include <vector>

#include "solver/diagram/workshop.h"

namespace posdb::diagram {

/// Where the engine's parallelism comes from.
///
/// The recursion of Retrograde is a chain: each job waits for the one before. So the first sites
/// are not left to it. Every way of filling them, a prefix, has a job here, and prefixes fall into
/// tiers by how many moves can still be made in them. A tier needs only earlier tiers, so its
/// thousands of jobs are independent. Below the prefix, the steps are those the recursion would
/// take.
class PrefixTable {
 public:
  /// Spreads the root job over every prefix of the first `depth` sites.
  PrefixTable(Workshop& workshop, std::size_t depth, Pair root);

  /// The depth that pays: deep enough for wide tiers, while the prefixes cost little to list.
  static std::size_t best_depth(const Levels& levels);

  /// Solves every tier, and returns the solution of the root job.
  Pair solve();

 private:
  using Prefix = std::uint32_t;

  std::size_t state(Prefix prefix, std::size_t level) const {
    return prefix / strides_[level] % levels_.states[level];
  }
  void offer_moves(std::span<const Prefix> tier, std::size_t level, std::size_t distance);
  void solve_jobs(std::span<const Prefix> tier);
  Pair gather();

  Workshop& workshop_;
  const Levels& levels_;
  std::size_t depth_;
  std::vector<std::size_t>
      strides_;  ///< A prefix is a mixed-radix number; the first site is lowest.
  Buffer<Pair> jobs_;
  std::vector<std::vector<Prefix>> tiers_;
};

}  // namespace posdb::diagram
