#include "solver/dense/tier_rows.h"

#include "solver/runtime/parallel.h"

namespace posdb::dense {
namespace {

/// A row costs about as much as so many more words would.
constexpr std::size_t kRowOverhead = 64;

/// Of the tier's blocks, and of those to which they lead.
std::size_t most_words(const Schedule& schedule, const Schedule::Tier& tier) {
  int variables = 0;
  for (std::size_t i = tier.begin; i < tier.end; ++i) {
    variables = std::max(variables, schedule.sections()[i].variables);
    for (const std::size_t later : schedule.sections()[i].later) {
      if (later != Schedule::kNowhere)
        variables = std::max(variables, schedule.sections()[later].variables);
    }
  }
  return words_for(variables);
}

}  // namespace

std::size_t TierRows::solver_bytes(const Schedule& schedule, const Schedule::Tier& tier,
                                   std::size_t planes, int threads) {
  constexpr std::size_t kRounding = 6 * 4096;
  return threads *
         (RowSolver::tables_for(schedule, planes) * most_words(schedule, tier) * sizeof(Word) +
          kRounding);
}

TierRows::TierRows(const Schedule& schedule, const Schedule::Tier& tier, const Sections& sections,
                   const Kernel& kernel, std::size_t planes, MemoryBudget& budget)
    : tier_(tier), sections_(sections), solvers_(thread_count()) {
  for (std::size_t i = tier.begin; i < tier.end; ++i) {
    first_rows_.push_back(first_rows_.back() + sections[i]->rows);
    first_words_.push_back(first_words_.back() + sections[i]->rows * sections[i]->words);
  }
  for (auto& solver : solvers_)
    solver = std::make_unique<RowSolver>(schedule, sections, kernel, planes,
                                         most_words(schedule, tier), budget);
}

TierRows::Row TierRows::at(std::size_t row) const {
  const std::size_t i = std::ranges::upper_bound(first_rows_, row) - first_rows_.begin() - 1;
  Section& section = *sections_[tier_.begin + i];
  return {section, tier_.begin + i, row - first_rows_[i],
          first_words_[i] + (row - first_rows_[i]) * section.words};
}

std::size_t TierRows::end_of_batch(std::size_t begin) const {
  const Row first = at(begin);
  const std::size_t for_thread =
      std::max<std::size_t>(2, kWordsForThread / (first.section.words + kRowOverhead));
  return begin + std::min(first.section.rows - first.row, for_thread * solvers_.size());
}

void TierRows::for_each(std::size_t begin, std::size_t end,
                        const std::function<void(RowSolver&, const Row&)>& visit) {
  const std::size_t grain = 1 + 2048 / (at(begin).section.words + kRowOverhead);
  parallel_ranges(end - begin, grain, [&](std::size_t first, std::size_t last) {
    RowSolver& solver = *solvers_[thread_index()];
    for (std::size_t i = first; i < last; ++i) visit(solver, at(begin + i));
  });
}

}  // namespace posdb::dense
