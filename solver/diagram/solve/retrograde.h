#pragma once

#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/operations.h"
#include "solver/diagram/store/scoring.h"

namespace posdb::diagram {

/// One thread's retrograde analysis of whole diagrams at once.
///
/// A subgame is a pair of diagrams over the sites from some level down: Left's score moving first
/// and moving second, as far as the endings and the moves on the sites above tell. Solving it adds
/// the moves on its own sites. Subgames come in batches, for the reason that Operations gives.
class Retrograde {
 public:
  Retrograde(const Levels& levels, SubgameMemo& memo, Operations& operations)
      : levels_(levels), memo_(memo), operations_(operations) {}

  /// Replaces each subgame by its solution. May throw SetFull or Stopped.
  void solve(std::size_t level, std::span<Scores> subgames);

 private:
  void solve_distinct(std::size_t level, std::span<Scores> subgames);
  void solve_by_parts(std::size_t level, std::span<Scores> subgames);
  void play_cells(std::size_t level, std::span<Scores> parts);
  void play_heap(std::size_t level, std::span<Scores> parts);

  const Levels& levels_;
  SubgameMemo& memo_;
  Operations& operations_;
  RecordSet::Cursor cursor_;
};

}  // namespace posdb::diagram
