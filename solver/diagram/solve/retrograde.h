#pragma once

#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/operations.h"
#include "solver/diagram/store/scoring.h"

namespace posdb::diagram {

/// One thread's retrograde analysis of whole tables at once.
///
/// A job is a pair of tables over the sites from some level down: Left's score moving first and
/// moving second, as far as the endings and the moves on the sites above tell. Solving it adds the
/// moves on its own sites. Jobs come in batches, for the reason that Operations gives.
class Retrograde {
 public:
  Retrograde(const Levels& levels, JobMemo& memo, Operations& operations)
      : levels_(levels), memo_(memo), operations_(operations) {}

  /// Replaces each job by its solution. May throw TableFull or Stopped.
  void solve(std::size_t level, std::span<Pair> jobs);

 private:
  void solve_distinct(std::size_t level, std::span<Pair> jobs);
  void solve_by_parts(std::size_t level, std::span<Pair> jobs);
  void play_cells(std::size_t level, std::span<Pair> parts);
  void play_heap(std::size_t level, std::span<Pair> parts);

  const Levels& levels_;
  JobMemo& memo_;
  Operations& operations_;
  RecordTable::Cursor cursor_;
};

}  // namespace posdb::diagram
