#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "generator/game/oracle.h"
#include "solver/method.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"
#include "solver/search/checkpoints.h"
#include "solver/search/searcher.h"

namespace posdb {

/// Answers for any position of a game, with no file, by working through the attempts that
/// `choose_attempts` lists. Answers may throw Stopped or OutOfMemory. Not thread-safe.
class Solver {
 public:
  struct Options {
    Method method = Method::Auto;
    bool depth = false;
    bool whole_game = false;  ///< As for `choose_attempts`.
    /// How long a search may go on after each `prepare`. Then `suggest` guesses, and the rest
    /// throw.
    std::optional<double> seconds;
    Resources resources;
    /// It is asked first, about what it knows. It must outlive the solver.
    const Oracle* book = nullptr;
    /// Where a search keeps checkpoints, if anywhere. Likewise.
    search::Checkpoints* checkpoints = nullptr;
  };

  /// Throws InputError if depths are asked of a method that has none.
  Solver(GamePtr game, Options options);

  const Game& game() const { return *game_; }
  Options& options() { return options_; }

  /// Says that questions will be about this position and what follows it. It makes any table now.
  void prepare(const Position& root);

  // As in Oracle.
  Outcome outcome(const Position& position);
  Result result(const Position& position, Side mover);
  std::optional<int> depth(const Position& position, Side mover);
  std::optional<Suggestion> suggest(const Position& position, Side mover);
  /// Passes its questions to this solver.
  const Oracle& oracle() { return oracle_; }

  /// Runs `questions`, and breaks them off if they would take a search more than so many nodes.
  /// Returns whether they were all answered.
  bool within_nodes(std::uint64_t nodes, const std::function<void()>& questions);

  /// What a search that was stopped had proved.
  std::optional<Result> proved(const Position& position, Side mover);
  /// Those of the search since `prepare`, if the answers came from one.
  std::optional<std::uint64_t> nodes() const;

 private:
  class AsOracle final : public Oracle {
   public:
    explicit AsOracle(Solver& solver) : solver_(solver) {}

    const Game& game() const override { return solver_.game(); }
    Outcome outcome(const Position& position) const override { return solver_.outcome(position); }
    Result result(const Position& position, Side mover) const override {
      return solver_.result(position, mover);
    }
    bool has_depths() const override { return solver_.options_.depth; }
    std::optional<int> depth(const Position& position, Side mover) const override {
      return solver_.depth(position, mover);
    }
    std::optional<Suggestion> suggest(const Position& position, Side mover) const override {
      return solver_.suggest(position, mover);
    }

   private:
    Solver& solver_;
  };

  struct Search {
    Search(const Game& game, const Resources& given)
        : threads(given.threads),
          arena(make_arena(threads)),
          budget(given.memory, overhead(given.threads)),
          searcher(game, budget) {}

    int threads;
    Arena arena;
    MemoryBudget budget;
    search::Searcher searcher;
  };

  template <class Answer>
  using BySearch = std::function<std::optional<Answer>(search::Searcher&, const search::Effort&)>;

  bool is_in_book(const Position& position) const {
    return options_.book != nullptr && options_.book->knows(position);
  }
  /// The best move that keeps the result within the book, if there is one.
  std::optional<Move> book_move(const Position& position, Side mover) const;
  void begin(const Position& root);
  /// The table or the values that know a legal position, made now if they are the next attempt; or
  /// null if it is to be searched.
  const Oracle* stored_for(const Position& position);
  std::unique_ptr<const Oracle> solve_root(Attempt::Kind kind) const;
  /// Nothing if the search has had its nodes, and has given way.
  template <class Answer>
  std::optional<Answer> go_on_searching(const BySearch<Answer>& by_search);
  template <class Answer>
  Answer ask(const Position& position, const std::function<Answer(const Oracle&)>& of_stored,
             const BySearch<Answer>& by_search);

  GamePtr game_;
  Options options_;
  AsOracle oracle_{*this};
  Position root_;
  std::deque<Attempt> attempts_;  ///< For the root, from the one in hand on.
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::time_point::max();
  // These outlast a change of root, since they may serve the next one too.
  std::unique_ptr<const Oracle> stored_;
  std::optional<Search> search_;
  std::optional<std::uint64_t> allowance_;  ///< What `within_nodes` has left.
  std::uint64_t nodes_before_ = 0;          ///< Those of the search for earlier roots.
};

}  // namespace posdb
