#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/diagram/store/levels.h"

namespace posdb::diagram {

/// A run of levels that one step of the analysis takes together. A *filling* gives each of them a
/// state: it is a mixed-radix number, with the first level lowest.
class Span {
 public:
  using Filling = std::uint32_t;
  /// Where a move leads, if Left makes it and if Right does.
  struct Move {
    Filling left;
    Filling right;
  };
  /// Fillings that have equally many moves left, and so cannot follow one another.
  struct Tier {
    std::vector<Filling> fillings;
    double share;  ///< Of the work; a guess.
  };

  /// The levels from `first` up to `end`.
  Span(const Levels& levels, std::size_t first, std::size_t end);

  /// Where a span from `first` must end to have at most so many fillings. It takes one level at
  /// least.
  static std::size_t reach(const Levels& levels, std::size_t first, std::size_t most_fillings);

  std::size_t first() const { return first_; }
  std::size_t end() const { return end_; }
  std::size_t fillings() const { return starts_.size() - 1; }
  /// The fullest first, so that every move leads to an earlier tier.
  const std::vector<Tier>& tiers() const { return tiers_; }
  std::span<const Move> moves(Filling from) const {
    return {moves_.data() + starts_[from], moves_.data() + starts_[from + 1]};
  }
  /// Whether it is one heap. Then `moves` lists only the step to the next size down, which stands
  /// for all the others too.
  bool is_ladder() const { return is_ladder_; }

 private:
  std::size_t first_;
  std::size_t end_;
  bool is_ladder_;
  std::vector<Tier> tiers_;
  std::vector<Move> moves_;
  std::vector<std::uint32_t> starts_ = {0};
};

/// Cuts the levels into spans of two cells or the like. Against spans of one, that takes half the
/// memo and a third of the batches.
std::vector<Span> narrow_spans(const Levels& levels);

}  // namespace posdb::diagram
