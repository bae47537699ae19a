#pragma once

#include <array>
#include <vector>

#include "generator/encoding/census.h"
#include "solver/frontier/line_rules.h"
#include "solver/frontier/solved_tier.h"

namespace posdb::frontier {

/// Positions by class. No game of this engine has 2^64 of them.
using ClassCounts = std::array<std::uint64_t, kOutcomeCount>;

/// One thread's retrograde step: it solves a block from the blocks that have one more stone.
///
/// A player wins moving first if some move leads to a win moving second, and the same for holding a
/// draw. So the children's frontiers, less the new stone, generate the two sets of moving
/// first. A player wins moving second where the other cannot hold moving first, and holds where the
/// other cannot win; so the blockers of those sets are this block's frontiers.
class alignas(128) BlockSolver {
 public:
  BlockSolver(const LineRules& rules, const Kernel& kernel, int stones, MemoryBudget& budget);

  static double bytes_needed(int stones) {
    return 2 * sizeof(std::uint64_t) * static_cast<double>(words(stones));
  }

  /// The result lasts until the next call. `above` may be null for the full board. Adds the
  /// positions of the block's whole orbit to `counts`. `read` is its children, if they have been
  /// read already.
  Frontiers solve(Mask occupied, const SolvedTier* above, std::span<const Runs> read,
                  ClassCounts& counts);

  struct Child {
    Mask occupied;  ///< As it is stored.
    const Symmetry* symmetry;
    std::size_t number;
    SolvedTier::Scratch scratch;
  };
  /// The blocks that `solve` would read. They last until the next call.
  std::span<Child> find_children(Mask occupied);
  /// The same, with their numbers.
  std::span<Child> number_children(Mask occupied, const SolvedTier& above);

 private:
  static std::size_t words(int stones) {
    return std::size_t{1} << (std::max(stones, kMinVariables) - 6);
  }
  std::span<const ChildView> view_children(Mask occupied, const SolvedTier& above,
                                           std::span<const Runs> read);
  void take_lines(Mask occupied);
  void count(Mask occupied, ClassCounts& counts) const;

  const LineRules& rules_;
  Kernel kernel_;
  int stones_;
  Buffer<std::uint64_t> memory_;
  PointSet win_;
  PointSet hold_;
  std::vector<Subset> whole_lines_;
  std::array<Subset, 32> bit_of_cell_{};
  std::array<Child, kMaxMaskCells> children_{};
  std::array<ChildView, kMaxMaskCells> views_{};
  std::vector<std::array<Mask, 32>> cell_images_;
  std::array<std::vector<Subset>, 2> frontiers_;
};

}  // namespace posdb::frontier
