#pragma once

#include <memory>

#include "formats/table/table_reader.h"
#include "solver/checkpoint/result_log.h"
#include "solver/runtime/memory_budget.h"
#include "tools/suite/example_filter.h"

namespace posdb::suite {

/// What a table's census says of a selection, and which of its positions to try.
class Selector {
 public:
  /// Both must outlive it.
  Selector(const TableReader& table, const Selection& selection);

  const std::vector<int>& tiers() const { return tiers_; }
  /// Whether it must walk through all of play to know how many rows it may have.
  bool walks() const { return wanted_.reachable && game_.structure().pieces_move; }
  /// Before the filters that only trying can count.
  Count most_rows() const;
  /// If it walks, `most_rows` then goes by what it has reached.
  std::unique_ptr<PositionSpace> space(MemoryBudget& budget, JobControl& control, ResultLog* log);
  /// The results that the census leaves possible in some tiers.
  Results possible_results(const std::vector<int>& tiers) const;

 private:
  bool is_for_each_side() const;
  std::unique_ptr<PositionSpace> arrangements_or_paths(MemoryBudget& budget, ResultLog* log) const;

  const TableReader& table_;
  const Game& game_;
  const Selection& wanted_;
  std::vector<int> tiers_;  ///< The stone counts that have positions of the classes wanted.
  std::vector<Count> counts_;
};

}  // namespace posdb::suite
