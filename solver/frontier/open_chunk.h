#pragma once

#include "solver/frontier/block_solver.h"

namespace posdb::frontier {

/// What the sweep needs of a chunk, beside its place in the tier.
struct SolvedChunk {
  ClassCounts counts{};
  ChunkContent content;  ///< Empty unless the table keeps it.
};

/// Gathers the results of a chunk's blocks, in their order.
class OpenChunk {
 public:
  explicit OpenChunk(bool is_kept) : is_kept_(is_kept) {}

  void solve(BlockSolver& solver, Mask block, const SolvedTier* above,
             std::span<const Runs> read = {}) {
    const Frontiers frontiers = solver.solve(block, above, read, counts_);
    if (is_kept_) writer_.add(block, frontiers);
    batch_.add(frontiers);
  }

  /// Puts the chunk in its tier, and is then ready for another.
  SolvedChunk close(SolvedTier& tier, std::size_t chunk) {
    tier.add(chunk, batch_);
    return {std::exchange(counts_, {}), is_kept_ ? writer_.finish() : ChunkContent{}};
  }

 private:
  bool is_kept_;
  ClassCounts counts_{};
  BlockWriter writer_;
  SolvedTier::Batch batch_;
};

}  // namespace posdb::frontier
