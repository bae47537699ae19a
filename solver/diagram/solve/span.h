#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/diagram/store/levels.h"

namespace posdb::diagram {

/// A run of levels that one step of the analysis takes together. A *filling* gives each of them a
/// state: it is a mixed-radix number, with the first level lowest.
class Span {
 public:
  using Filling = std::uint32_t;
  static constexpr Filling kNowhere = UINT32_MAX;

  /// Where a move leads. If it has sites below the span too, they are one of the `tails`.
  struct Target {
    Filling filling = kNowhere;
    std::uint32_t tail = UINT32_MAX;
  };
  /// A move of Left's and one of Right's. A side that has fewer goes nowhere.
  using Move = std::array<Target, 2>;
  /// Fillings that have equally many moves left, and so cannot follow one another.
  struct Tier {
    std::vector<Filling> fillings;
    std::size_t moves = 0;  ///< The most that any of them has.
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
  Move move(Filling from, std::size_t i) const {
    return starts_[from] + i < starts_[from + 1] ? moves_[starts_[from] + i] : Move{};
  }
  const std::vector<Level::Placement>& tails() const { return tails_; }
  /// Whether it is one heap. Then `move` gives only the step to the next size down, which stands
  /// for all the others too.
  bool is_ladder() const { return is_ladder_; }

 private:
  void add_moves(const Levels& levels, std::span<const std::size_t> states, Filling from);
  std::optional<Target> target(const Level::Placement& move, std::span<const std::size_t> states,
                               Filling filling);

  std::size_t first_;
  std::size_t end_;
  bool is_ladder_;
  std::vector<Tier> tiers_;
  std::vector<Filling> strides_ = {1};
  std::vector<Level::Placement> tails_;
  std::vector<Move> moves_;
  std::vector<std::uint32_t> starts_ = {0};
};

/// Cuts the levels into spans of two cells or the like. Against spans of one, that takes half the
/// memo and a third of the batches.
std::vector<Span> narrow_spans(const Levels& levels);

}  // namespace posdb::diagram
