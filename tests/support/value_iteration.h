#pragma once

#include <map>

#include "generator/game/oracle.h"

namespace posdb {

/// Solves every arrangement by the definitions, for games in which positions recur too. A position
/// has depth d if its options of depth below d decide it, and is drawn if no depth does.
class ValueIteration final : public Oracle {
 public:
  explicit ValueIteration(const Game& game);

  const Game& game() const override { return game_; }
  Outcome outcome(const Position& position) const override;
  std::optional<int> depth(const Position& position, Side mover) const override;

 private:
  struct Turn {
    std::vector<const Turn*> options;
    Result result = Result::Draw;
    std::optional<int> depth;
  };

  const Game& game_;
  std::map<Position, std::array<Turn, 2>> legal_;
};

}  // namespace posdb
