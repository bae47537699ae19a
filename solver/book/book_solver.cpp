#include "solver/book/book_solver.h"

#include "solver/job/job.h"
#include "solver/runtime/parallel.h"

namespace posdb::book {

using search::Solution;

BookSolver::BookSolver(const Game& game, const Opening& opening, bool with_depth,
                       std::size_t memory)
    : game_(game),
      opening_(opening),
      with_depth_(with_depth),
      memory_(memory),
      workers_(thread_count()),
      solutions_(opening.situations().size()) {}

void BookSolver::run(Workspace& workspace, const std::optional<Checkpoint>& earlier,
                     JobControl& control) {
  if (earlier) restore(workspace, *earlier);
  const auto solve = [&](std::size_t number) {
    if (solutions_[number]) return;
    control.check();
    const Situation& situation = opening_.situations()[number];
    const std::optional<Solution> derived = from_options(situation);
    const Solution found = derived ? *derived : search(situation, control);
    const std::scoped_lock lock(mutex_);
    solutions_[number] = found;
    control.report(static_cast<double>(++solved_) / static_cast<double>(solutions_.size()));
    if (workspace.due()) save(workspace);
  };
  save_on_interruption(
      workspace, [&] { save(workspace); },
      [&] {
        for (const std::vector<std::size_t>& ply : opening_.plies())
          parallel_each(ply.size(), [&](std::size_t i) { solve(ply[i]); });
      });
}

Solution BookSolver::search(const Situation& situation, const JobControl& control) {
  std::unique_ptr<Worker>& worker = workers_[thread_index()];
  if (!worker) worker = std::make_unique<Worker>(game_, memory_ / workers_.size());
  Solution found;
  // Alone, so that it takes up no other situation while it waits for a loop of the search.
  with_threads(1, [&] {
    const auto& [mover, position] = situation;
    found = with_depth_ ? worker->searcher.solution(position, mover, {control}).value()
                        : Solution{worker->searcher.result(position, mover, {control}).value()};
  });
  return found;
}

std::optional<Solution> BookSolver::from_options(const Situation& situation) const {
  // The winner hurries, and the loser delays.
  const auto merit = [](const Solution& own) {
    return std::pair(own.result, -static_cast<int>(own.result) * own.depth.value_or(0));
  };
  std::optional<Solution> best;
  bool knows_all = true;
  for (const Move& move : game_.rules().moves(situation.position, situation.mover)) {
    const std::optional<std::size_t> number =
        opening_.number_of({opponent(situation.mover), after(situation.position, move)});
    const std::scoped_lock lock(mutex_);
    const std::optional<Solution> theirs = number ? solutions_[*number] : std::nullopt;
    knows_all &= theirs.has_value();
    if (!theirs) continue;
    const Solution own{-theirs->result,
                       theirs->depth ? std::optional(*theirs->depth + 1) : std::nullopt};
    if (!best || merit(own) > merit(*best)) best = own;
  }
  return knows_all || (best && best->result == Result::Win && !with_depth_) ? best : std::nullopt;
}

void BookSolver::save(Workspace& workspace) const {
  if (solved_ == 0) return;
  workspace.save([&] {
    ByteWriter out;
    for (const std::optional<Solution>& solution : solutions_) {
      out.varint(solution ? 2 + static_cast<int>(solution->result) : 0);
      if (solution) out.varint(solution->depth.value_or(-1) + 1);
    }
    return [checkpoint = Checkpoint{.progress = out.take()}] { return checkpoint; };
  });
}

void BookSolver::restore(const Workspace& workspace, const Checkpoint& checkpoint) {
  solved_ = workspace.read_progress(checkpoint, [&](ByteReader& in) {
    std::size_t count = 0;
    for (std::optional<Solution>& solution : solutions_) {
      const int code = static_cast<int>(in.varint(3));
      if (code == 0) continue;
      const int length = in.integer();
      solution = {static_cast<Result>(code - 2),
                  length == 0 ? std::nullopt : std::optional(length - 1)};
      ++count;
    }
    return count;
  });
}

std::vector<BookRecord> BookSolver::records() const {
  std::vector<BookRecord> all(solutions_.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Solution& solution = solutions_[i].value();
    all[i] = {opening_.situations()[i], solution.result, solution.depth.value_or(0)};
  }
  return all;
}

Outcome BookSolver::outcome(const Position& position) const {
  const auto result = [&](Side mover) {
    return solutions_[opening_.number_of({mover, position}).value()].value().result;
  };
  return outcome_of(result(Side::Left), result(Side::Right));
}

Census BookSolver::census() const {
  Census census{std::vector<Census::Tier>(game_.encoder().max_stones() + 1)};
  for (const Position& position : opening_.positions())
    ++census.tiers[game_.encoder().stones(position)][index(outcome(position))];
  return census;
}

}  // namespace posdb::book
