#pragma once

#include <mpi.h>

#include "solver/runtime/communicator.h"

namespace posdb {

/// All the ranks that MPI started. A program makes one, which begins and ends its use of MPI.
class MpiCommunicator final : public Communicator {
 public:
  /// MPI counts in ints, so a message goes in pieces of at most `piece_bytes`.
  explicit MpiCommunicator(int piece_bytes);
  ~MpiCommunicator() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  Resources share(Resources asked) const override;

  void exchange(const std::vector<Bytes>& sent, std::vector<Bytes>& received) override;
  void end(const std::string& error) override;
  bool has_ended() const override { return has_ended_; }

 private:
  /// Returns the first rank whose message is its last, or else `size_`.
  int transfer(const std::vector<Bytes>& sent, bool is_last,
               std::vector<Bytes>& received) const noexcept;

  std::size_t piece_bytes_;
  int rank_ = 0;
  int size_ = 0;
  int ranks_here_ = 0;
  int ranks_on_my_cores_ = 0;  ///< Those that may run on one of this rank's cores, itself too.
  bool has_ended_ = false;
};

}  // namespace posdb
