#pragma once

#include <deque>
#include <memory>

#include "formats/notation/expression.h"
#include "solver/value/evaluator.h"

namespace posdb::value {

/// A move in one term of a sum.
struct SumMove {
  /// The term's number, a colon, and the name.
  std::string str() const { return std::to_string(term + 1) + ":" + name; }

  std::size_t term;
  std::string name;  ///< The move in the term's game, or else the term's new value.
  Term next;
  ValueId total;  ///< Of the sum afterwards.
  bool wins;
};

/// Values, with the means to find those of positions and expressions, all within one memory limit.
/// Not thread-safe.
class Calculator {
 public:
  /// `control` must outlive it. With several threads, it is to be used inside `with_threads`.
  Calculator(std::size_t memory, const JobControl& control, int threads = 1);

  Values& values() { return values_; }

  /// Throws InputError if the game has no values, or the position is illegal.
  ValueId value(const GamePtr& game, const Position& position, const Barred& barred = {});
  /// The same, telling of its regions, of each move, and of each step to the canonical form.
  ValueId explained_value(const GamePtr& game, const Position& position, const Explain& explain,
                          const Barred& barred = {});

  /// A game's name alone stands for its start.
  Expression evaluate(std::string_view expression, const GameOptions& game_options = {},
                      const Explain& explain = {});

  /// A term that is no position has the options of its canonical form.
  std::vector<SumMove> moves(const Expression& sum, Side mover);
  /// Those that keep the mover's result: all of them if it is a loss.
  std::vector<std::string> best_moves(const Expression& sum, Side mover);

 private:
  struct Known {
    GamePtr game;
    Barred barred;
    std::unique_ptr<Evaluator> evaluator;
  };

  Evaluator& evaluator_for(const GamePtr& game, const Barred& barred);
  void explain_regions(const GamePtr& game, const Position& position, const Explain& explain,
                       const Barred& barred);

  const JobControl& control_;
  MemoryBudget budget_;
  Values values_;
  std::deque<Known> known_;  ///< The latest games, each with its memo.
};

}  // namespace posdb::value
