#pragma once

#include <functional>

#include "generator/encoding/census.h"
#include "solver/frontier/progress.h"
#include "solver/frontier/ranks.h"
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
  struct Callbacks {
    // These three are called from many threads.
    std::function<PackedChunk(std::size_t chunk, const ChunkContent& content)> prepare;
    std::function<Bytes(std::size_t chunk)> read;
    std::function<std::unique_ptr<File>(int stones)> spill;
    /// Called in order, for each chunk that is kept.
    std::function<void(const PackedChunk&)> store = [](const PackedChunk& /*chunk*/) {};
    /// Called after every chunk, kept or not, or round of a communicator, when a snapshot may be
    /// taken.
    std::function<void()> advanced = [] {};
    /// Called before a tier is freed. Snapshots that were taken before the tier below was whole
    /// still read it.
    std::function<void(const SolvedTier& tier)> retire = [](const SolvedTier& /*tier*/) {};
    /// Told the bytes that the ranks of a communicator sent each other for a tier.
    std::function<void(int stones, std::uint64_t bytes)> traffic = [](int /*stones*/,
                                                                      std::uint64_t /*bytes*/) {};
  };

  /// To be made and used inside one `with_threads`. If there is a communicator, it leads it.
  Sweep(const LineRules& rules, const Kernel& kernel, Callbacks callbacks, MemoryBudget& budget,
        JobControl& control, Communicator* communicator);

  /// Throws DamagedSpill; or Malformed, if `from` is not a point that this sweep passes.
  void resume(FrontierProgress from);
  void run();

  /// The progress so far. The function that it returns saves the tiers which the table will not
  /// give back, and may be called on another thread while the sweep goes on.
  std::function<FrontierProgress()> snapshot();
  /// Not once a communicator has ended, with most of the tiers in its hands.
  bool can_be_saved() const { return !followers_ || followers_->are_there(); }

  const FrontierProgress& progress() const { return progress_; }
  Census census() const;

 private:
  std::size_t blocks_in_chunk(int stones) const;
  std::size_t chunks_before(int stones) const;
  std::size_t chunks_done(int stones) const;
  std::size_t room_to_read_ahead() const;
  std::unique_ptr<SolvedTier> new_tier(int stones);
  void load(SolvedTier& tier, const std::function<Bytes(std::size_t)>& piece);
  void load_from_table(SolvedTier& tier);
  void load_from_spill(SolvedTier& tier, std::span<const FrontierProgress::SavedTier> saved);
  std::function<void()> finish(const SolvedTier& tier, std::size_t chunk,
                               const SolvedChunk& solved);
  void solve_alone(SolvedTier& tier);
  void solve_on_ranks(SolvedTier& tier);

  const LineRules& rules_;
  Kernel kernel_;
  Callbacks callbacks_;
  MemoryBudget& budget_;
  JobControl& control_;
  std::size_t quota_;  ///< Of memory, for each tier's frontiers.
  std::optional<Followers> followers_;
  FrontierProgress progress_;
  std::vector<double> share_before_;  ///< The share of the work in the tiers before each.
  std::unique_ptr<SolvedTier> above_;
  std::unique_ptr<SolvedTier> in_hand_;
};

}  // namespace posdb::frontier
