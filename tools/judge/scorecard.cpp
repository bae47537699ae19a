#include "tools/judge/scorecard.h"

#include <algorithm>

namespace posdb::judge {

double Spread::median() const {
  std::vector<float> sorted = values_;
  std::ranges::sort(sorted);
  return std::min(worst_,
                  (double{sorted[(sorted.size() - 1) / 2]} + sorted[sorted.size() / 2]) / 2);
}

void Tally::add(const Question& question, const Mark& mark) {
  ++positions;
  if (question.result) ++results[static_cast<int>(*question.result) + 1];
  ++verdicts[static_cast<int>(mark.verdict())];
  for (const NoAnswer& fault : mark.faults) ++faults[static_cast<int>(fault.fault)];
  moves += static_cast<std::uint64_t>(mark.moved);
  unchecked += static_cast<std::uint64_t>(mark.unchecked || mark.unchecked_move);
  unchecked_moves += static_cast<std::uint64_t>(mark.unchecked_move);
  random_bad_moves += question.share_of_bad_moves.value_or(0);
  if (mark.moved) random_bad_moves_where_moved += question.share_of_bad_moves.value_or(0);

  const std::optional<double> time = mark.seconds();
  if (time) seconds.add(*time);
  if (mark.usage) {
    processor_seconds.add(mark.usage->processor_seconds);
    peak_bytes.add(static_cast<double>(mark.usage->peak_bytes));
  }
  if (!mark.claim.nodes) return;
  nodes.add(static_cast<double>(*mark.claim.nodes));
  if (!time) return;
  timed_nodes += static_cast<double>(*mark.claim.nodes);
  seconds_of_nodes += *time;
}

std::pair<Result, std::uint64_t> Tally::best_constant() const {
  const auto* const most = std::ranges::max_element(results);
  return {static_cast<Result>(most - results.begin() - 1), *most};
}

std::optional<double> Tally::nodes_a_second() const {
  return seconds_of_nodes > 0 ? std::optional(timed_nodes / seconds_of_nodes) : std::nullopt;
}

void Scorecard::add(const Notation& notation, const Question& question, const Mark& mark) {
  const int stones = notation.game().encoder().stones(question.position);
  for (Tally* tally :
       {&total, &by_stones[stones], &by_stage[suite::stage_of(notation.game(), stones)]})
    tally->add(question, mark);
  if (question.difficulty) by_difficulty[*question.difficulty].add(question, mark);
  if (const auto time = mark.seconds(); time && mark.verdict() == Verdict::Right)
    seconds_when_right.push_back(*time);
  if (mark.faults.empty()) return;
  constexpr std::size_t kShown = 5;
  Failure failure{{stones, notation.spell(question.position)}, question.mover, mark.faults[0]};
  const auto place = std::ranges::upper_bound(failures, failure.position, {}, &Failure::position);
  failures.insert(place, std::move(failure));
  if (failures.size() > kShown) failures.pop_back();
}

}  // namespace posdb::judge
