#pragma once

#include <memory>
#include <optional>

#include "generator/game/game.h"
#include "solver/search/depth_search.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// How much one call may do.
struct Effort {
  const JobControl& control;
  std::uint64_t nodes = UINT64_MAX;
  int threads = 1;  ///< With more, the call is to be inside `with_threads`.
};

/// Finds the results of single positions, with all the knowledge that their game offers. It shares
/// no code with the engines. Positions must be legal. Not thread-safe; calls may throw Stopped.
class Searcher {
 public:
  /// Its arguments must outlive it. Throws InputError unless `can_search`.
  Searcher(const Game& game, MemoryBudget& budget);
  /// With a prover of the caller's choice.
  Searcher(const Game& game, MemoryBudget& budget, std::unique_ptr<Prover> prover)
      : game_(game), budget_(budget), prover_(std::move(prover)) {}

  /// Each move of a line of play takes a frame of the stack, which rules out large heaps.
  static bool can_search(const Game& game) { return game.encoder().max_stones() <= kMaxSites; }
  /// Whether it knows enough of a game to beat a table of any size.
  static bool excels_at(const Game& game);
  /// Whether it does so on small boards too, and for depths.
  static bool always_excels_at(const Game& game);
  /// What the other side gets by moving first, where the mover's result tells that.
  static std::optional<Result> implied_for_other(const Game& game, Result own);

  /// Nothing if that takes more nodes; asking again goes on from there. With no nodes, it tells
  /// what is proved already.
  std::optional<Result> result(const Position& position, Side mover, const Effort& effort);
  /// The same, with its depth.
  std::optional<Solution> solution(const Position& position, Side mover, const Effort& effort);
  /// Both sides' results, a little of each in turn, so that the easier is soon known.
  std::optional<Outcome> outcome(const Position& position, const Effort& effort);
  /// A move that keeps `result`, which is the mover's. There must be a move. It takes what nodes it
  /// needs.
  Move best_move(const Position& position, Side mover, Result result, const Effort& effort);
  /// The most promising move by the search so far. There must be a move.
  Move guess(const Position& position, Side mover);

  std::uint64_t nodes() const { return prover_->nodes() + (depths_ ? depths_->nodes() : 0); }

  /// As in Prover, for each of its parts: the one that finds results, and that for depths.
  static constexpr int kParts = 2;
  void save(int part, const TakeRecord& take) const;
  void load(int part, ByteView record);

 private:
  DepthSearch& depths();
  std::vector<Move> moves_by_progress(const Position& position, Side mover) const;

  const Game& game_;
  MemoryBudget& budget_;
  std::unique_ptr<Prover> prover_;
  std::unique_ptr<DepthSearch> depths_;  ///< Once a depth is asked that the prover cannot give.
};

}  // namespace posdb::search
