#include "solver/dense/rounds.h"

#include <atomic>

namespace posdb::dense {
namespace {

/// Fitted to Quixo and Teeko.
double few_for(double rows, double words) { return 2 * rows + words / 32; }

}  // namespace

double Rounds::bytes_for(const Schedule& schedule, double rows, double words, int threads) {
  const double batch = schedule.has_depth()
                           ? words
                           : std::min(words, threads * std::max(double{TierRows::kWordsForThread},
                                                                2 * words / rows));
  return 2 * batch * sizeof(Word) + 3 * few_for(rows, words) * sizeof(SingleSteps::Turn);
}

Rounds::Rounds(const Schedule& schedule, const Sections& sections, TierRows& rows,
               MemoryBudget& budget, const JobControl& control, std::function<void()> pause)
    : schedule_(schedule),
      rows_(rows),
      control_(control),
      pause_(std::move(pause)),
      few_(static_cast<std::size_t>(few_for(static_cast<double>(rows.size()),
                                            static_cast<double>(rows.words_before(rows.size()))))),
      won_(budget, 0),
      lost_(budget, 0) {
  if (SingleSteps::suits(schedule)) single_steps_.emplace(schedule, sections);
}

bool Rounds::take(int round) {
  const std::optional<Turns> due = news_ ? due_in(round) : std::nullopt;
  if (!due) return sweep(round);
  news_ = single_steps_->round(round, *news_, *due, control_);
  const bool has_decided = !news_->empty();
  if (news_->size() > few_) news_.reset();
  return has_decided;
}

/// Nothing, if with the news they are too many for single steps.
std::optional<Rounds::Turns> Rounds::due_in(int round) {
  Turns due;
  if (!schedule_.has_depth()) return due;
  std::atomic<std::size_t> count = news_->size();
  rows_.for_each(0, rows_.size(), [&](RowSolver& solver, const TierRows::Row& at) {
    if (count > few_ || round > at.section.longest_exit) return;
    const Word* const table = solver.exits_of_length(at.section, at.row, round);
    const std::size_t own = count_bits(table, at.section.words);
    if (own == 0 || count.fetch_add(own) + own > few_) return;
    const std::scoped_lock lock(listing_);
    single_steps_->list(at.section_number, at.row, table, /*wins=*/false, due);
  });
  return count > few_ ? std::nullopt : std::optional(std::move(due));
}

/// With depths, no row may see what another decides in the same round. Without, the sooner it does,
/// the fewer rounds it takes.
bool Rounds::sweep(int round) {
  // What is decided for want of a move is not all that could have been, so a sweep must follow it.
  news_ = single_steps_ && round > 0 ? std::optional(Turns{}) : std::nullopt;
  std::uint64_t decided = 0;
  for (std::size_t first = 0, begin = 0; begin < rows_.size();) {
    const std::size_t end = rows_.end_of_batch(begin);
    const std::size_t base = rows_.words_before(first);
    const std::size_t words = rows_.words_before(schedule_.has_depth() ? rows_.size() : end) - base;
    if (words > won_.size()) {
      won_.reset(words);
      lost_.reset(words);
    }
    rows_.for_each(begin, end, [&](RowSolver& solver, const TierRows::Row& at) {
      control_.check();
      solver.decide(at.section, at.row, round, &won_[at.first_word - base],
                    &lost_[at.first_word - base]);
    });
    begin = end;
    if (schedule_.has_depth() && end < rows_.size()) continue;
    decided = record(std::exchange(first, end), end, round, decided);
    if (end < rows_.size()) pause_();
  }
  if (decided > few_) news_.reset();
  return decided > 0;
}

std::uint64_t Rounds::record(std::size_t begin, std::size_t end, int round,
                             std::uint64_t decided_before) {
  const std::size_t base = rows_.words_before(begin);
  std::atomic<std::uint64_t> decided = decided_before;
  rows_.for_each(begin, end, [&](RowSolver& solver, const TierRows::Row& at) {
    const Word* const won = &won_[at.first_word - base];
    const Word* const lost = &lost_[at.first_word - base];
    const std::uint64_t own =
        count_bits(won, at.section.words) + count_bits(lost, at.section.words);
    if (own == 0) return;
    solver.record(at.section, at.row, round, won, lost);
    if (decided.fetch_add(own) + own > few_ || !news_) return;
    Turns turns;
    single_steps_->list(at.section_number, at.row, won, /*wins=*/true, turns);
    single_steps_->list(at.section_number, at.row, lost, /*wins=*/false, turns);
    const std::scoped_lock lock(listing_);
    news_->insert(news_->end(), turns.begin(), turns.end());
  });
  return decided;
}

}  // namespace posdb::dense
