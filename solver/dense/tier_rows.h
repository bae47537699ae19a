#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "solver/dense/row_solver.h"

namespace posdb::dense {

/// The rows of all the sections of a tier, in one sequence, and a RowSolver for each thread.
class TierRows {
 public:
  struct Row {
    Section& section;
    std::size_t section_number;
    std::size_t row;
    std::size_t first_word;  ///< If the tier's rows stood one after another.
  };

  static constexpr std::size_t kWordsForThread = 1 << 18;  ///< In a batch.

  /// The memory of all threads' solvers.
  static std::size_t solver_bytes(const Schedule& schedule, const Schedule::Tier& tier,
                                  std::size_t planes, int threads);

  /// The tier's sections are open, and no section has more planes. The arguments must outlive it.
  TierRows(const Schedule& schedule, const Schedule::Tier& tier, const Sections& sections,
           const Kernel& kernel, std::size_t planes, MemoryBudget& budget);

  const Schedule::Tier& tier() const { return tier_; }
  std::size_t size() const { return first_rows_.back(); }
  /// Of the rows before this one.
  std::size_t words_before(std::size_t row) const {
    return row == size() ? first_words_.back() : at(row).first_word;
  }
  /// Where a batch that starts at `begin` ends. It is soon done, and yet keeps all threads busy.
  std::size_t end_of_batch(std::size_t begin) const;

  /// Visits some rows, on all threads.
  void for_each(std::size_t begin, std::size_t end,
                const std::function<void(RowSolver&, const Row&)>& visit);

 private:
  Row at(std::size_t row) const;

  const Schedule::Tier& tier_;
  const Sections& sections_;
  std::vector<std::size_t> first_rows_ = {0};
  std::vector<std::size_t> first_words_ = {0};
  std::vector<std::unique_ptr<RowSolver>> solvers_;
};

}  // namespace posdb::dense
