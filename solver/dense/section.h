#pragma once

#include <memory>
#include <vector>

#include "solver/dense/block_index.h"
#include "solver/dense/planes.h"
#include "solver/dense/schedule.h"

namespace posdb::dense {

/// The blocks with one count of each kind, while the engine needs them. A row is a block in one of
/// the tables, which come one after the other.
struct Section {
  Section(const Schedule& whole, std::size_t number, MemoryBudget& budget,
          const JobControl& control)
      : planned(whole.sections()[number]),
        words(words_for(planned.variables)),
        index(whole.space(), planned.counts, budget, control),
        rows(index.size() * whole.space().tables()) {}

  std::size_t row(std::size_t table, std::size_t block) const {
    return table * index.size() + block;
  }
  BlockKey key(std::size_t row) const { return index.keys()[row % index.size()]; }
  Side mover(std::size_t row) const { return kSides[row / index.size()]; }

  const Schedule::Section& planned;
  std::size_t words;  ///< In a row.
  BlockIndex index;
  std::size_t rows;

  /// For each position, what the side that has just moved there gets. An illegal position has all
  /// zeros, so that nobody moves there, and one that is not yet decided counts as drawn.
  std::unique_ptr<Planes> scores;
  /// While a tier with moves within it is solved: the score of each position's best exit. Without
  /// depths it lacks `wins`, since such a position is decided at once.
  std::unique_ptr<Planes> exits;
  /// Likewise: the positions that a rule has drawn, in a game that has such.
  std::unique_ptr<Planes> drawn;
  int longest_exit = 0;
  int longest = 0;            ///< No length is greater.
  std::uint64_t illegal = 0;  ///< With their symmetric copies.
};

/// By their numbers in the schedule. Those that are not needed now are null.
using Sections = std::vector<std::unique_ptr<Section>>;

}  // namespace posdb::dense
