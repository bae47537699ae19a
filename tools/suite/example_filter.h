#pragma once

#include "tools/suite/candidates.h"
#include "tools/suite/filters.h"
#include "tools/suite/hash_set.h"
#include "tools/suite/labeller.h"
#include "tools/suite/search_labeller.h"

namespace posdb::suite {

/// Turns the candidates that pass a selection's filters into examples. Thread-safe.
class ExampleFilter {
 public:
  /// Its arguments must outlive it. `expected` is as for Labeller.
  ExampleFilter(const Source& source, const Selection& wanted, double expected,
                MemoryBudget& budget, const JobControl& control);

  /// Whether each candidate may take a long search. It then shares out the work itself, and is for
  /// one caller at a time.
  bool searches() const { return searcher_.has_value(); }

  struct Matches {
    std::vector<Example> examples;
    std::size_t bytes = 0;  ///< The memory that finding and writing them takes, roughly.
  };

  /// Of one or more of the present candidates, and if a table tells, with one of `results`.
  Matches find_matches(const Candidates& candidates, std::uint64_t begin, std::uint64_t end,
                       Results results, const ForEach& for_each) const;

  /// For `keep_distinct`, which the same set serves all through a selection.
  HashSet empty_set() const { return HashSet(budget_); }
  /// If the selection is `distinct`, drops those that are symmetric to one that it has seen.
  void keep_distinct(std::vector<Example>& examples, HashSet& seen) const;

  /// The most that one candidate can add to `Matches::bytes`.
  std::size_t bytes_for_each() const;

 private:
  std::size_t bytes_for(std::size_t examples, std::size_t options) const;
  void add_examples(const Candidate& candidate, std::vector<Example>& examples) const;
  std::vector<Example> gather(const Candidates& candidates, std::uint64_t begin, std::uint64_t end,
                              const ForEach& for_each) const;
  void add_depths(std::vector<Example>& examples, const ForEach& for_each) const;
  void grade(std::vector<Example>& examples, const ForEach& for_each) const;

  const Game& game_;
  const TableReader* table_;
  const Selection& wanted_;
  Columns columns_;
  MemoryBudget& budget_;
  const JobControl& control_;
  std::optional<Labeller> labeller_;  ///< If there is a table.
  std::optional<SearchLabeller> searcher_;
};

}  // namespace posdb::suite
