#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/picture/panel.h"
#include "solver/solve.h"

namespace posdb::play {

/// How long a table of what follows `root` is worth waiting for, before the game is searched
/// instead. It is zero where no table will come, and infinite where one is sure to, or must.
double seconds_worth_a_table(const Game& game, const Position& root, bool with_depths);

/// What a search has proved so far of a legal position and of its moves.
///
/// Each result is a question. The open questions take turns, with twice the nodes in each round, so
/// that a hard one never holds up an easy one. The mover's own result gets as many turns as all the
/// mover's moves together, and the other side gets few.
class Analysis {
 public:
  enum class Moves : std::uint8_t { OfMover, OfBothSides };

  /// The game must outlive it.
  Analysis(const Game& game, Position position, Side mover, Moves moves, bool with_depths = false);

  /// Searches for up to so long. The solver's method must be Search.
  void advance(Solver& solver, double seconds);
  /// Leaves the open questions unknown for good.
  void give_up() { has_given_up_ = true; }

  bool is_complete() const;
  bool is_over() const { return has_given_up_ || is_complete(); }

  const Position& position() const { return position_; }
  Side mover() const { return mover_; }
  std::size_t size() const { return questions_[0].size() + questions_[1].size(); }

  std::optional<Result> result(Side side) const { return questions_[index(side)][0].result; }
  std::optional<Outcome> outcome() const;
  Panel panel(Side side) const;

 private:
  /// What a side gets by moving first, or by making one move.
  struct Question {
    std::optional<Move> move;
    std::optional<Result> result;
    std::optional<int> depth;
    double round = 0;  ///< Of its next turn.
    double rounds_between_turns = 1;
  };

  bool is_open(const Question& question) const;
  void ask(Solver& solver, Side side, Question& question) const;
  /// Fills in the results that follow from those that are known.
  void infer();

  const Game* game_;
  Position position_;
  Side mover_;
  bool with_depths_;
  bool has_given_up_ = false;
  std::array<std::vector<Question>, 2> questions_;  ///< For each side, its own and then its moves.
};

}  // namespace posdb::play
