#include "tools/suite/selector.h"

#include <algorithm>
#include <cmath>

#include "tools/suite/diagram_space.h"
#include "tools/suite/reachable_space.h"
#include "tools/suite/section_space.h"

namespace posdb::suite {

Selector::Selector(const TableReader& table, const Selection& selection)
    : table_(table), game_(table.game()), wanted_(selection) {
  const Census& census = table.header().census;
  for (int stones = selection.stones.first;
       stones <= selection.stones.second && stones < std::ssize(census.tiers); ++stones) {
    if (selection.stage && stage_of(game_, stones) != selection.stage) continue;
    Count count;
    for (const Outcome outcome : kClasses)
      if (selection.classes[index(outcome)]) count += census.tiers[stones][index(outcome)];
    if (count == 0) continue;
    tiers_.push_back(stones);
    counts_.push_back(is_for_each_side() ? 2 * count : count);
  }
}

Count Selector::most_rows() const {
  const auto capped = [&](const Count& count) {
    return wanted_.sample && *wanted_.sample < count ? Count(*wanted_.sample) : count;
  };
  Count sum;
  for (const Count& count : counts_) sum += wanted_.per_tier ? capped(count) : count;
  return wanted_.per_tier ? sum : capped(sum);
}

std::unique_ptr<PositionSpace> Selector::space(MemoryBudget& budget, JobControl& control,
                                               ResultLog* log) {
  if (walks()) {
    std::unique_ptr<PositionSpace> reached = reachable_space(table_, budget, control);
    for (std::size_t i = 0; i < tiers_.size(); ++i)
      counts_[i] = std::min(counts_[i], Count(std::llround(reached->size(tiers_[i]))));
    return reached;
  }
  // With only X and O to place, a section is all the arrangements of a stone count.
  const auto* const dense = dynamic_cast<const DenseLayout*>(&table_.layout());
  if (dense == nullptr || (!game_.structure().pieces_move && dense->shape().space.kinds() == 2))
    return arrangements_or_paths(budget, log);
  return std::make_unique<SectionSpace>(
      dense->shape(), game_.rules().fixed_stones(table_.header().root), is_for_each_side());
}

Results Selector::possible_results(const std::vector<int>& tiers) const {
  Results results;
  for (const int stones : tiers) {
    for (const Outcome outcome : kClasses) {
      if (!wanted_.classes[index(outcome)] ||
          table_.header().census.tiers[stones][index(outcome)] == 0)
        continue;
      if (wanted_.to_move != ToMove::Right) results.set(bit_of(result_for(outcome, Side::Left)));
      if (wanted_.to_move != ToMove::Left) results.set(bit_of(result_for(outcome, Side::Right)));
    }
  }
  return results & wanted_.possible_results();
}

bool Selector::is_for_each_side() const {
  return game_.structure().pieces_move && wanted_.to_move == ToMove::Auto && wanted_.has_movers();
}

/// Trying arrangements needs no memory; but where few of them would do, a diagram's paths are
/// counted.
std::unique_ptr<PositionSpace> Selector::arrangements_or_paths(MemoryBudget& budget,
                                                               ResultLog* log) const {
  constexpr double kRare = 1.0 / 32;
  auto all = DiagramSpace::everything(game_, table_.header().root, budget);
  double matches = 0;
  double arrangements = 0;
  bool rare_in_a_tier = false;
  for (std::size_t i = 0; i < tiers_.size(); ++i) {
    matches += counts_[i].convert_to<double>();
    arrangements += all->size(tiers_[i]);
    rare_in_a_tier |= counts_[i].convert_to<double>() < kRare * all->size(tiers_[i]);
  }
  const auto* const layout = dynamic_cast<const DiagramLayout*>(&table_.layout());
  if (layout == nullptr || !(wanted_.per_tier ? rare_in_a_tier : matches < kRare * arrangements))
    return all;
  return std::make_unique<DiagramSpace>(layout->stored(), wanted_.classes, game_,
                                        table_.header().root, budget, log);
}

}  // namespace posdb::suite
