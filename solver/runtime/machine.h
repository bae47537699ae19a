#pragma once

#include <cstddef>
#include <filesystem>

namespace posdb {

/// What this process may use: not the host's totals, but what its control groups, Slurm, its CPU
/// affinity and its resource limits leave it.
class Machine {
 public:
  /// `root` is where /proc and /sys are found.
  explicit Machine(std::filesystem::path root = "/") : root_(std::move(root)) {}

  /// This process's part, if so many processes run on the same cores.
  int threads(int sharers = 1) const;
  /// How many of the threads wanted, this one among them, the limits on processes and on address
  /// space allow. TBB aborts if it is refused one.
  int threads_that_can_start(int wanted) const;
  /// The bytes that a job on so many threads can take without being killed for them.
  std::size_t memory(int threads = 1) const;
  /// The bytes of this process that are resident.
  std::size_t memory_in_use() const;

 private:
  std::filesystem::path root_;
};

}  // namespace posdb
