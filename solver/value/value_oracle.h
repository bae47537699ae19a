#pragma once

#include <map>

#include "generator/game/oracle.h"
#include "solver/value/calculator.h"

namespace posdb::value {

/// The classes of a position and its options, from their values.
class ValueOracle final : public Oracle {
 public:
  /// The position must be legal. Throws InputError if the game has no values.
  ValueOracle(GamePtr game, const Position& position, Calculator& calculator);

  const Game& game() const override { return *game_; }
  Outcome outcome(const Position& position) const override { return known_.at(position); }
  bool knows(const Position& position) const override { return known_.contains(position); }

 private:
  GamePtr game_;
  std::map<Position, Outcome> known_;
};

}  // namespace posdb::value
