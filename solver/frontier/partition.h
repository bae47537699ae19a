#pragma once

#include "solver/frontier/open_chunk.h"
#include "solver/runtime/communicator.h"

namespace posdb::frontier {

/// Chunks of one tier, from `first` up to but not including `end`.
struct ChunkRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// One rank's part in a sweep. It owns every so-manyth run of a tier's chunks, and no rank holds a
/// whole tier. Every rank makes the same calls, in step.
class Partition {
 public:
  /// `threads` is the leader's, and decides the length of a run.
  Partition(Communicator& communicator, const LineRules& rules, const Kernel& kernel, int threads,
            MemoryBudget& budget)
      : communicator_(communicator),
        rules_(rules),
        kernel_(kernel),
        threads_(threads),
        budget_(budget),
        lent_(communicator.size()) {}

  /// The memory that its messages take.
  static std::size_t reserve(int threads) { return threads * (std::size_t{32} << 20); }

  /// The chunks from `first` on, and before `end`, that give each rank one run.
  ChunkRange round_from(const SolvedTier& tier, std::size_t first, std::size_t end) const {
    return {first, std::min(end, first + run_length(tier) * communicator_.size())};
  }
  int owner(const SolvedTier& tier, std::size_t chunk) const {
    return static_cast<int>(chunk / run_length(tier) % communicator_.size());
  }
  std::vector<std::size_t> own_chunks(const SolvedTier& tier, ChunkRange range) const;

  /// Solves its own chunks of a round.
  std::vector<SolvedChunk> solve(SolvedTier& tier, SolvedTier* above, ChunkRange round);

  /// The bytes that it has sent to others for `solve` since the last call.
  std::uint64_t take_traffic() { return std::exchange(traffic_, 0); }

 private:
  using Slices = std::vector<std::span<const Mask>>;

  static std::size_t blocks_in_step(int stones);
  std::size_t run_length(const SolvedTier& tier) const;
  BlockSolver& solver();
  std::vector<std::vector<std::uint32_t>> wanted(const Slices& slices, const SolvedTier& above);
  void lend(const SolvedTier& above, ByteView request, Bytes& reply) const;
  void borrow_children(const Slices& slices, SolvedTier& above);
  void exchange(const std::vector<Bytes>& sent, std::vector<Bytes>& received);

  Communicator& communicator_;
  const LineRules& rules_;
  Kernel kernel_;
  std::size_t threads_;
  MemoryBudget& budget_;
  int solvers_stones_ = -1;
  std::vector<std::unique_ptr<BlockSolver>> solvers_;  ///< For each thread.
  std::vector<std::uint64_t> is_wanted_;               ///< A bit for each block above.
  // Large, and kept from step to step.
  std::vector<Bytes> lent_;
  std::vector<Bytes> borrowed_;
  std::uint64_t traffic_ = 0;
};

}  // namespace posdb::frontier
