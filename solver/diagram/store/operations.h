#pragma once

#include <span>

#include "solver/diagram/store/forest.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/scratch.h"

namespace posdb::diagram {

/// One thread's operations on a shared forest. Each takes a batch and goes down the diagram a
/// level at a time, so that the cache misses of the whole batch overlap; one by one they would be
/// nearly all of the time. Any of them may throw SetFull or Stopped.
class Operations {
 public:
  Operations(Forest& forest, MemoryBudget& budget, const JobControl& control)
      : forest_(forest), control_(control), scratch_(budget) {}

  /// results[i] is the larger score of operands[i]'s two diagrams, position by position.
  void max(std::span<const Operands> operands, std::span<NodeId> results);

  /// Puts each diagram's results one move further off, if the forest counts moves.
  void count_move(std::span<NodeId> diagrams);
  void count_move(std::span<Scores> diagrams);

  /// Lets each side take a better offer: `first` rises to the offer's, and `second` falls to it.
  void improve(std::span<Scores> scores, std::span<const Scores> offers);

  /// results[i] is the diagram whose sub-diagrams are row i of `children`, which is overwritten.
  void make(std::span<NodeId> children, std::span<NodeId> results);

  /// scores[i] is made from parts[state * scores.size() + i], for each of the first `states`.
  void join(std::span<const Scores> parts, std::size_t states, std::span<Scores> scores);

  Forest& forest() const { return forest_; }
  Scratch& scratch() { return scratch_; }
  const JobControl& control() const { return control_; }

  /// How many pairs of nodes `max` has opened.
  std::uint64_t steps() const { return steps_; }

 private:
  /// Delay has one operand, and is given it twice: operands that Max never looks up.
  enum class Kind : std::uint8_t { Max, Delay };

  template <Kind What, class Shape>
  void apply(Shape shape, std::span<const Operands> operands, std::span<NodeId> results);
  template <Kind What, class Shape>
  void apply_to_distinct(Shape shape, std::span<const Operands> operands,
                         std::span<NodeId> results);
  template <Kind What, class Shape>
  void apply_by_parts(Shape shape, std::span<const Operands> operands, std::span<NodeId> results);
  template <class Shape>
  void make(Shape shape, std::span<NodeId> children, std::span<NodeId> results);

  Forest& forest_;
  const JobControl& control_;
  Scratch scratch_;
  RecordSet::Cursor cursor_;
  std::uint64_t steps_ = 0;
};

}  // namespace posdb::diagram
