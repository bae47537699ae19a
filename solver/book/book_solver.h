#pragma once

#include <memory>
#include <mutex>

#include "solver/book/opening.h"
#include "solver/checkpoint/workspace.h"
#include "solver/search/searcher.h"

namespace posdb::book {

/// Solves the situations of an opening, one on each thread. Those whose options are solved need no
/// search.
class BookSolver {
 public:
  /// Its arguments must outlive it. The threads divide `memory` among their searches.
  BookSolver(const Game& game, const Opening& opening, bool with_depth, std::size_t memory);

  /// Goes on from `earlier`, and keeps checkpoints. To be called inside `with_threads`.
  void run(Workspace& workspace, const std::optional<Checkpoint>& earlier, JobControl& control);
  search::Solution search(const Situation& situation, const JobControl& control);

  // These are for after `run`.
  std::vector<BookRecord> records() const;
  Outcome outcome(const Position& position) const;
  Census census() const;

 private:
  struct Worker {
    Worker(const Game& game, std::size_t memory) : budget(memory), searcher(game, budget) {}

    MemoryBudget budget;
    search::Searcher searcher;
  };

  std::optional<search::Solution> from_options(const Situation& situation) const;
  void save(Workspace& workspace) const;
  void restore(const Workspace& workspace, const Checkpoint& checkpoint);

  const Game& game_;
  const Opening& opening_;
  bool with_depth_;
  std::size_t memory_;
  std::vector<std::unique_ptr<Worker>> workers_;  ///< For each thread, once it has searched.
  mutable std::mutex mutex_;                      ///< For the next two.
  std::vector<std::optional<search::Solution>> solutions_;
  std::size_t solved_ = 0;
};

}  // namespace posdb::book
