#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "solver/dense/single_steps.h"
#include "solver/dense/tier_rows.h"

namespace posdb::dense {

/// The rounds that follow the moves within a tier. Each is a sweep of all its rows, or single steps
/// if the one before has decided little; either way the scores come out the same.
class Rounds {
 public:
  /// The memory that it needs beside the tier's own, for so many rows and words in all.
  static double bytes_for(const Schedule& schedule, double rows, double words, int threads);

  /// The arguments must outlive it. Between its calls of `pause`, it is sure to stop only where the
  /// round could be taken again.
  Rounds(const Schedule& schedule, const Sections& sections, TierRows& rows, MemoryBudget& budget,
         const JobControl& control, std::function<void()> pause);

  /// The scores have planes enough for the length `round` + 1. False if nothing was decided.
  bool take(int round);

 private:
  using Turns = SingleSteps::Turns;

  std::optional<Turns> due_in(int round);
  bool sweep(int round);
  std::uint64_t record(std::size_t begin, std::size_t end, int round, std::uint64_t decided_before);

  const Schedule& schedule_;
  TierRows& rows_;
  const JobControl& control_;
  std::function<void()> pause_;
  std::optional<SingleSteps> single_steps_;
  std::size_t few_;            ///< Single steps are quicker for up to so many positions.
  std::optional<Turns> news_;  ///< What the last round decided, if that was few.
  std::mutex listing_;
  Buffer<Word> won_;  ///< What a batch of a sweep decides, until it is recorded.
  Buffer<Word> lost_;
};

}  // namespace posdb::dense
