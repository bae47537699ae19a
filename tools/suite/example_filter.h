#pragma once

#include <bitset>

#include "tools/suite/candidates.h"
#include "tools/suite/filters.h"
#include "tools/suite/labeller.h"
#include "tools/suite/search_labeller.h"

namespace posdb::suite {

/// A bit for a loss, a draw and a win.
using Results = std::bitset<3>;

constexpr std::size_t bit_of(Result result) { return static_cast<int>(result) + 1; }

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

  /// The most that one candidate can add to `Matches::bytes`.
  std::size_t bytes_for_each() const;

 private:
  std::size_t bytes_for(std::size_t examples, std::size_t options) const;
  void add_examples(const Candidate& candidate, std::vector<Example>& examples) const;
  std::vector<Example> gather(const Candidates& candidates, std::uint64_t begin, std::uint64_t end,
                              const ForEach& for_each) const;
  void grade(std::vector<Example>& examples, const ForEach& for_each) const;

  const Game& game_;
  const TableReader* table_;
  const Selection& wanted_;
  Columns columns_;
  const JobControl& control_;
  std::optional<Labeller> labeller_;  ///< If there is a table.
  std::optional<SearchLabeller> searcher_;
};

}  // namespace posdb::suite
