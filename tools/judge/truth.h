#pragma once

#include "formats/table/table_reader.h"
#include "solver/shared_solver.h"
#include "tools/judge/question.h"

namespace posdb::judge {

/// What answers are checked against: a table or a book, and a search for whatever that lacks. Each
/// search has a time limit, and gives nothing if it has no proof by then.
class Truth {
 public:
  /// `stored` may be null. The arguments must outlive it.
  Truth(const Game& game, const TableReader* stored, double seconds, const Resources& resources,
        const JobControl& control);

  /// With all that a table says of it; or else, with the mover's result, if that can be proved.
  Question question(Position position, Side mover) const;

  std::optional<Outcome> outcome(const Position& position) const;
  /// For a legal position.
  std::optional<Result> result(const Position& position, Side mover) const;
  /// For one that is won or lost.
  std::optional<int> depth(const Position& position, Side mover) const;

  /// A move that keeps the mover's result, which is given, and is the hardest to answer. If a
  /// search cannot tell which that is, it is the first that keeps the result. There must be a move.
  std::optional<Move> toughest_move(const Position& position, Side mover, Result own) const;

  /// Whether a position's results, or its depths too, need no search.
  bool stores(const Position& position, bool with_depth = false) const;

 private:
  template <class Answer>
  std::optional<Answer> prove(const std::function<std::optional<Answer>(const Oracle&)>& ask) const;

  const Game& game_;
  const TableReader* stored_;
  double seconds_;
  const JobControl& control_;
  SharedSolver solver_;
};

}  // namespace posdb::judge
