#pragma once

#include <functional>

#include "generator/encoding/census.h"
#include "solver/checkpoint/checkpoint.h"
#include "solver/frontier/block_solver.h"
#include "solver/runtime/job_control.h"

namespace posdb::frontier {

/// Solves a game tier by tier, from the full board to the empty one. It holds only two tiers, and
/// can read them back from the table; so the table and `progress` are all its state.
class Sweep {
 public:
  /// Where its results go. `prepare` and `read` are called from many threads. `store` is called in
  /// order, once `progress` counts the chunk.
  struct Storage {
    std::function<PackedChunk(std::size_t chunk, const ChunkContent& content)> prepare;
    std::function<void(const PackedChunk&)> store;
    std::function<Bytes(std::size_t chunk)> read;
    std::function<std::unique_ptr<File>(int stones)> spill;
  };

  /// To be made and used inside one `with_threads`.
  Sweep(const LineRules& rules, const Kernel& kernel, Storage storage, MemoryBudget& budget,
        JobControl& control);

  /// Throws Malformed if `from` is not a point that this sweep passes.
  void run(FrontierProgress from = {});

  const FrontierProgress& progress() const { return progress_; }
  Census census() const;

 private:
  std::size_t blocks_in_chunk(int stones) const;
  std::size_t chunks_in_tier(int stones) const;
  std::size_t chunks_before(int stones) const;
  std::unique_ptr<SolvedTier> load(int stones) const;
  void solve(SolvedTier& tier, const SolvedTier* above);

  const LineRules& rules_;
  Kernel kernel_;
  Storage storage_;
  MemoryBudget& budget_;
  JobControl& control_;
  std::size_t quota_;  ///< Of memory, for each tier's frontiers.
  FrontierProgress progress_;
  std::vector<double> share_before_;  ///< The share of the work in the tiers before each.
};

}  // namespace posdb::frontier
