#include "tools/judge/scorecard.h"

#include <algorithm>

namespace posdb::judge {

double Statistics::median() const {
  std::vector<float> sorted = values_;
  std::ranges::sort(sorted);
  return std::min(worst_,
                  (double{sorted[(sorted.size() - 1) / 2]} + sorted[sorted.size() / 2]) / 2);
}

void Tally::add(const Question& question, const Assessment& assessment) {
  ++positions;
  if (question.result) ++results[static_cast<int>(*question.result) + 1];
  ++verdicts[static_cast<int>(assessment.verdict())];
  for (const NoAnswer& fault : assessment.faults) ++faults[static_cast<int>(fault.fault)];
  moves += static_cast<std::uint64_t>(assessment.moved);
  depths += static_cast<std::uint64_t>(assessment.gave_depth);
  unchecked += static_cast<std::uint64_t>(assessment.unchecked || assessment.unchecked_move);
  unchecked_moves += static_cast<std::uint64_t>(assessment.unchecked_move);
  random_bad_moves += question.share_of_bad_moves.value_or(0);
  if (assessment.moved) random_bad_moves_where_moved += question.share_of_bad_moves.value_or(0);

  const std::optional<double> time = assessment.seconds();
  if (time) seconds.add(*time);
  if (assessment.usage) {
    processor_seconds.add(assessment.usage->processor_seconds);
    peak_bytes.add(static_cast<double>(assessment.usage->peak_bytes));
  }
  if (!assessment.claim.nodes) return;
  nodes.add(static_cast<double>(*assessment.claim.nodes));
  if (!time) return;
  timed_nodes += static_cast<double>(*assessment.claim.nodes);
  seconds_of_nodes += *time;
}

std::pair<Result, std::uint64_t> Tally::best_constant() const {
  const auto* const most = std::ranges::max_element(results);
  return {static_cast<Result>(most - results.begin() - 1), *most};
}

std::optional<double> Tally::nodes_a_second() const {
  return seconds_of_nodes > 0 ? std::optional(timed_nodes / seconds_of_nodes) : std::nullopt;
}

void Scorecard::add(const Notation& notation, const Question& question,
                    const Assessment& assessment) {
  const int stones = notation.game().encoder().stones(question.position);
  for (Tally* tally : {&total, &by_stones[stones]}) tally->add(question, assessment);
  if (const auto stage = suite::stage_of(notation.game(), stones))
    by_stage[*stage].add(question, assessment);
  if (question.difficulty) by_difficulty[*question.difficulty].add(question, assessment);
  if (const auto time = assessment.seconds(); time && assessment.verdict() == Verdict::Right)
    seconds_when_right.push_back(*time);
  if (assessment.faults.empty()) return;
  constexpr std::size_t kShown = 5;
  Failure failure{
      {stones, notation.spell(question.position)}, question.mover, assessment.faults[0]};
  const auto place = std::ranges::upper_bound(failures, failure.position, {}, &Failure::position);
  failures.insert(place, std::move(failure));
  if (failures.size() > kShown) failures.pop_back();
}

}  // namespace posdb::judge
