#include "solver/shared_solver.h"

#include <algorithm>

namespace posdb {

Solver& SharedSolver::solver(bool with_depth) const {
  std::optional<Solver>& made = solvers_[with_depth ? 1 : 0];
  if (!made) {
    Resources half = filled_in(resources_);
    half.memory -= (half.memory - std::min(half.memory, overhead(half.threads))) / 2;
    made.emplace(game_, Solver::Options{.depth = with_depth, .resources = half, .book = book_});
  }
  return *made;
}

template <class Question>
auto SharedSolver::Client::ask(const Position& position, bool needs_depth,
                               const Question& question) const {
  const Oracle* const book = shared_.book_;
  if (book != nullptr && book->knows(position) && (book->has_depths() || !needs_depth))
    return question(*book);
  constexpr std::chrono::milliseconds kPatience(10);
  std::unique_lock lock(shared_.mutex_, std::defer_lock);
  do {
    control_.check();
  } while (!lock.try_lock_for(kPatience));
  Solver& solver = shared_.solver(needs_depth);
  solver.options().resources.control = &control_;
  solver.prepare(position);
  return question(solver.oracle());
}

Outcome SharedSolver::Client::outcome(const Position& position) const {
  return ask(position, false, [&](const Oracle& oracle) { return oracle.outcome(position); });
}

Result SharedSolver::Client::result(const Position& position, Side mover) const {
  return ask(position, false, [&](const Oracle& oracle) { return oracle.result(position, mover); });
}

std::optional<int> SharedSolver::Client::depth(const Position& position, Side mover) const {
  if (!with_depth_) return std::nullopt;
  return ask(position, true, [&](const Oracle& oracle) { return oracle.depth(position, mover); });
}

}  // namespace posdb
