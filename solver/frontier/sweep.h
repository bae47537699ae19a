#pragma once

#include <functional>
#include <memory>

#include "solver/frontier/block_solver.h"
#include "solver/runtime/job_control.h"

namespace posdb::frontier {

/// Solves a game tier by tier, from the full board to the empty one. It holds only the tier above
/// the one in hand, which it reads back from the table, so the table is its only state.
class Sweep {
 public:
  /// Where the chunks go. `prepare` and `read` are called from many threads, `store` in order.
  struct Chunks {
    std::function<PackedChunk(std::size_t chunk, ByteView content)> prepare;
    std::function<void(const PackedChunk&)> store;
    std::function<Bytes(std::size_t chunk)> read;
  };

  /// All that a sweep knows between tiers.
  struct State {
    std::vector<Mask> first_blocks;   ///< Of each chunk so far.
    std::vector<ClassCounts> counts;  ///< Of each tier so far, the fullest first.
  };

  /// To be made and used inside one `with_threads`.
  Sweep(const LineRules& rules, const Kernel& kernel, Chunks chunks, MemoryBudget& budget,
        JobControl& control);

  bool finished() const { return next_tier() < 0; }
  void solve_next_tier();

  const State& state() const { return state_; }
  Census census() const;

 private:
  int next_tier() const { return rules_.cells - static_cast<int>(state_.counts.size()); }
  std::size_t blocks_in_chunk(int stones) const;
  std::unique_ptr<SolvedTier> load(TierIndex index) const;

  const LineRules& rules_;
  Kernel kernel_;
  Chunks chunks_;
  MemoryBudget& budget_;
  JobControl& control_;
  State state_;
  std::unique_ptr<TierIndex> last_index_;
  std::vector<double> share_before_;  ///< The share of the work in the tiers before each.
};

}  // namespace posdb::frontier
