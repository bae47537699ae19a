#pragma once

#include "generator/game/game.h"

namespace posdb {

/// Players put stones on any empty cell until one reaches a goal, such as a line or a connection.
/// That player wins, or in misère play loses. A full board with no goal reached is a draw.
class PlacementGame : public Game {
 public:
  bool legal(const Bitboards& boards) const final;
  std::optional<Outcome> ending(const Bitboards& boards) const final;
  std::vector<Move> moves(const Bitboards& boards, Side side) const final;
  Endings endings(SetAlgebra& sets) const final;

  Wording wording() const final;
  Reason why_illegal(const Position& position) const final;
  Reason why_over(const Position& position) const final;

 protected:
  explicit PlacementGame(const GameSpec& spec) : Game(spec, SiteKind::Cell) {}

  /// Whether these stones reach the goal of `side`.
  virtual bool reached(const CellSet& stones, Side side) const = 0;
  /// The positions in which `side` has reached its goal.
  virtual PositionSet reached(SetAlgebra& sets, Side side) const = 0;
  /// What is so once `side` has reached it: "X fills a line".
  virtual std::string goal_in_words(Side side) const;
  /// Those of `stones` that reach the goal, which some do. By default, a set with none to spare.
  virtual CellSet goal_stones(const CellSet& stones, Side side) const;

 private:
  CellSet cells_ = CellSet::first(sites());
};

}  // namespace posdb
