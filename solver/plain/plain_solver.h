#pragma once

#include <vector>

#include "generator/encoding/census.h"
#include "generator/game/oracle.h"

namespace posdb {

/// Retrograde analysis as the textbook has it: tier by tier, one position at a time, a byte for
/// each arrangement. It is the check on the engines, and the baseline of the benchmarks.
class PlainSolver final : public Oracle {
 public:
  /// Solves the game on the current threads. The game must outlive it. Throws InputError past 2^32
  /// arrangements.
  explicit PlainSolver(const Game& game, bool with_depth = false);

  const Game& game() const override { return game_; }
  Outcome outcome(const Position& position) const override { return outcomes_[place(position)]; }

  std::optional<int> depth(const Position& position, Side mover) const override {
    return depths_.empty() ? std::nullopt : depths_[place(position)][index(mover)];
  }

  const Census& census() const { return census_; }

 private:
  std::size_t place(const Position& position) const;
  void solve_tier(int stones);

  const Game& game_;
  std::vector<std::size_t> strides_ = {1};
  std::vector<Outcome> outcomes_;
  std::vector<std::array<std::optional<int>, 2>> depths_;
  Census census_;
};

}  // namespace posdb
