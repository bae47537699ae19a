#pragma once

#include <vector>

#include "formats/table/frontier_layout.h"

namespace posdb::frontier {

/// A game of lines, on one-word bitboards, and which of its tiers the table keeps.
struct LineRules {
  explicit LineRules(const Game& game)
      : LineRules(game,
                  SymmetryGroup::of(game.sites(), line_masks(*game.structure().winning_lines()))) {}
  LineRules(const Game& game, SymmetryGroup symmetries)
      : LineRules(game.sites(), game.spec().misere, line_masks(*game.structure().winning_lines()),
                  std::move(symmetries)) {}
  LineRules(int cell_count, bool is_misere, std::vector<Mask> masks, SymmetryGroup symmetries)
      : cells(cell_count),
        misere(is_misere),
        lines(std::move(masks)),
        group(std::move(symmetries)),
        blocks(group.orbit_counts()) {}

  Mask full_board() const { return (Mask{1} << cells) - 1; }

  int most_kept() const { return most_stored_stones(cells, searched_cells); }
  bool keeps(int stones) const { return stones <= most_kept(); }

  /// The arrangements of at most so many stones, divided by the number of symmetries.
  std::uint64_t orbits_up_to(int stones) const {
    std::uint64_t all = 0;
    std::uint64_t tier = 1;
    for (int k = 0; k <= stones; ++k) {
      all += tier;
      tier = tier * 2 * (cells - k) / (k + 1);
    }
    return all / group.members().size();
  }

  int cells;
  bool misere;
  std::vector<Mask> lines;
  SymmetryGroup group;
  std::vector<double> blocks;  ///< In each tier.
  int searched_cells = 0;
};

}  // namespace posdb::frontier
