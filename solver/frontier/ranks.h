#pragma once

#include "solver/frontier/partition.h"
#include "solver/runtime/job_control.h"

// A sweep on many ranks. The leader runs it as it would alone, but gives orders to the others.

namespace posdb::frontier {

/// The leader's hold on the other ranks. If `solve` or `gather` throws, it may have ended the
/// communicator.
class Followers {
 public:
  /// Tells them the game, and the threads and memory that were asked for. To be made inside
  /// `with_threads`.
  Followers(Communicator& communicator, const LineRules& rules, const Kernel& kernel,
            MemoryBudget& budget);

  /// Before any other call on a tier. They keep it, and the one above it.
  void open(int stones, std::size_t blocks_in_chunk);
  /// Solves some chunks from `first` on. Stops `control` if a rank was signalled.
  std::vector<SolvedChunk> solve(SolvedTier& tier, SolvedTier* above, std::size_t first,
                                 JobControl& control);
  /// Hands each of the first `count` chunks to its owner. `piece` is called from many threads.
  void scatter(SolvedTier& tier, std::size_t count, const std::function<Bytes(std::size_t)>& piece);
  /// Gets the first `count` chunks into the leader's file.
  void gather(SolvedTier& tier, std::size_t count);

  bool are_there() const { return !communicator_.has_ended(); }
  /// The bytes that all ranks have sent for `solve` since the last call.
  std::uint64_t take_traffic() { return std::exchange(traffic_, 0) + partition_.take_traffic(); }

 private:
  void send_to_all(const Bytes& order);

  void or_end(const std::function<void()>& work);

  Communicator& communicator_;
  Partition partition_;
  std::array<std::size_t, kMaxMaskCells + 1> gathered_{};  ///< Of each tier, the first chunks.
  std::uint64_t traffic_ = 0;
};

/// What every rank but the leader does, until the communicator ends. It tells the leader if
/// `signals` is stopped, and of any error.
void follow(Communicator& communicator, const JobControl& signals);

}  // namespace posdb::frontier
