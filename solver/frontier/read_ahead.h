#pragma once

#include "solver/frontier/block_solver.h"

namespace posdb::frontier {

/// One thread's copy of the children of its next blocks, where their tier has spilled. Neighbouring
/// blocks share many children, and their others lie side by side in the file. So each child is
/// unpacked once, and one read brings many.
class ReadAhead {
 public:
  ReadAhead(const Kernel& kernel, std::size_t room) : kernel_(kernel), room_(room) {}

  /// Returns for how many of the blocks it had room, which is at least one.
  std::size_t read(BlockSolver& solver, std::span<const Mask> blocks, const SolvedTier& above);

  /// The children of one of those. They last until the next `read`; before the first, there are
  /// none.
  std::span<const Runs> children(std::size_t block) const {
    return std::span(runs_).subspan(block * children_each_, children_each_);
  }

 private:
  struct Wanted {
    std::uint64_t offset;
    std::uint32_t size;
    std::uint32_t child;  ///< Its place in `runs_`.
  };

  void fetch(const SolvedTier& above);

  Kernel kernel_;
  std::size_t room_;
  std::size_t children_each_ = 0;
  std::vector<Runs> runs_;
  std::vector<Wanted> wanted_;
  Bytes packed_;
  std::vector<std::uint16_t> words_;
};

}  // namespace posdb::frontier
