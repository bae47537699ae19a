#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <vector>

#include "solver/diagram/solve/subgame_memo.h"
#include "solver/diagram/store/progress.h"

namespace posdb::diagram {

/// Retrograde analysis of whole diagrams at once: to solve a subgame, solve its parts (see Step),
/// unless it is remembered.
///
/// That recursion is a chain, in which each tier waits for the one before. So the leader starts
/// with wide spans, whose tiers have thousands of independent parts, and shares those out; each
/// worker goes on alone with narrow spans.
class Retrograde {
 public:
  /// `pause` is called now and then, by a worker that holds no pointer into the storage.
  Retrograde(Storage& storage, std::function<void(Worker&)> pause);

  Scores solve(Worker& leader, Subgame whole);

  /// The leader's unfinished steps. They and the storage are the whole state, also once `solve` has
  /// thrown.
  const std::vector<DiagramProgress::SavedStep>& steps() const { return steps_; }
  double share_done() const { return std::clamp(done_.load(), resumed_at_, 1.0); }
  /// Has `solve` go on from there. Throws Malformed if they are not of this storage.
  void resume(std::vector<DiagramProgress::SavedStep> steps, double share_done);

 private:
  /// Subgames of one level, each to be replaced by its solution.
  struct Batch {
    std::size_t level;
    std::span<Subgame> subgames;
    double share;  ///< Of the whole solve; 0 if that is too little to count.

    Batch slice(std::size_t begin, std::size_t end) const;
  };

  void solve(Worker& worker, const Batch& batch);
  void solve_distinct(Worker& worker, const Batch& batch);
  void solve_new(Worker& worker, const Batch& batch);
  void solve_by_parts(Worker& worker, const Span& span, const Batch& batch);
  void solve_tier(Worker& worker, Step& step, const Span& span, const Span::Tier& tier,
                  double share);
  void lead(Worker& leader, std::size_t depth, const Batch& batch);
  void finish(Worker& worker, Step& step, const Batch& batch);
  void count_done(double share);

  Storage& storage_;
  std::function<void(Worker&)> pause_;
  // By their first level.
  std::map<std::size_t, Span> narrow_;
  std::map<std::size_t, SubgameMemo> memos_;
  std::vector<Span> wide_;  ///< From level 0, each starting where the last ends.
  std::vector<DiagramProgress::SavedStep> steps_;
  double resumed_at_ = 0;  ///< `done_` races through saved work, which would pass for pace.
  alignas(64) std::atomic<double> done_ = 0;
};

}  // namespace posdb::diagram
