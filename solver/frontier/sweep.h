#pragma once

#include <functional>

#include "generator/encoding/census.h"
#include "solver/checkpoint/checkpoint.h"
#include "solver/frontier/block_solver.h"
#include "solver/runtime/job_control.h"

namespace posdb::frontier {

/// Thrown when a tier's spill file is not as a checkpoint says.
struct DamagedSpill {
  int stones;
};

/// Solves a game tier by tier, from the full board to the empty one. It holds only two tiers, and
/// can read them back: those that are kept from the table, and the others from their spill files.
class Sweep {
 public:
  /// Where its results go. Chunks have their numbers in the table.
  struct Storage {
    // These three are called from many threads.
    std::function<PackedChunk(std::size_t chunk, const ChunkContent& content)> prepare;
    std::function<Bytes(std::size_t chunk)> read;
    std::function<std::unique_ptr<File>(int stones)> spill;
    /// Called in order, for each chunk that is kept.
    std::function<void(const PackedChunk&)> store = [](const PackedChunk& /*chunk*/) {};
    /// Called after every chunk, kept or not, when a snapshot may be taken.
    std::function<void()> advanced = [] {};
    /// Called before a tier is freed. Snapshots that were taken before the tier below was whole
    /// still read it.
    std::function<void(const SolvedTier& tier)> retire = [](const SolvedTier& /*tier*/) {};
  };

  /// To be made and used inside one `with_threads`.
  Sweep(const LineRules& rules, const Kernel& kernel, Storage storage, MemoryBudget& budget,
        JobControl& control);

  /// Throws DamagedSpill; or Malformed, if `from` is not a point that this sweep passes.
  void resume(FrontierProgress from);
  void run();

  /// The progress so far. The function that it returns saves the tiers which the table will not
  /// give back, and may be called on another thread while the sweep goes on.
  std::function<FrontierProgress()> snapshot() const;

  const FrontierProgress& progress() const { return progress_; }
  Census census() const;

 private:
  std::size_t blocks_in_chunk(int stones) const;
  std::size_t chunks_before(int stones) const;
  std::size_t chunks_done(int stones) const;
  std::unique_ptr<SolvedTier> new_tier(int stones) const;
  void load_from_table(SolvedTier& tier) const;
  void load_from_spill(SolvedTier& tier, std::span<const FrontierProgress::SavedTier> saved) const;
  void solve(SolvedTier& tier);

  const LineRules& rules_;
  Kernel kernel_;
  Storage storage_;
  MemoryBudget& budget_;
  JobControl& control_;
  std::size_t quota_;  ///< Of memory, for each tier's frontiers.
  FrontierProgress progress_;
  std::vector<double> share_before_;  ///< The share of the work in the tiers before each.
  std::unique_ptr<SolvedTier> above_;
  std::unique_ptr<SolvedTier> in_hand_;
};

}  // namespace posdb::frontier
