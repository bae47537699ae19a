#pragma once

#include <array>
#include <mutex>

#include "solver/solve.h"

namespace posdb {

/// Answers for any position of a game, for many callers, each of whom can be stopped alone. What
/// the book lacks is searched: one question at a time, on all the threads. What a search has proved
/// serves later questions. Thread-safe.
class SharedSolver {
 public:
  /// `book` may be null, or any table of the game. It must outlive the solver.
  SharedSolver(GamePtr game, const Oracle* book, Resources resources)
      : game_(std::move(game)), book_(book), resources_(std::move(resources)) {}

  /// One caller's questions. They throw Stopped when `control` says so, even while they wait for
  /// their turn; and they may throw OutOfMemory.
  class Client final : public Oracle {
   public:
    Client(const SharedSolver& shared, JobControl& control, bool with_depth)
        : shared_(shared), control_(control), with_depth_(with_depth) {}

    const Game& game() const override { return *shared_.game_; }
    Outcome outcome(const Position& position) const override;
    Result result(const Position& position, Side mover) const override;
    bool has_depths() const override { return with_depth_; }
    std::optional<int> depth(const Position& position, Side mover) const override;

   private:
    template <class Question>
    auto ask(const Position& position, bool needs_depth, const Question& question) const;

    const SharedSolver& shared_;
    JobControl& control_;
    bool with_depth_;
  };

 private:
  /// The mutex must be held.
  Solver& solver(bool with_depth) const;

  GamePtr game_;
  const Oracle* book_;
  Resources resources_;
  mutable std::timed_mutex mutex_;
  /// Without depths and with them, since the quickest way to a result may give no depth.
  mutable std::array<std::optional<Solver>, 2> solvers_;
};

}  // namespace posdb
