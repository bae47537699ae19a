#include "tools/suite/selection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/text/units.h"
#include "solver/runtime/parallel.h"
#include "tools/suite/candidates.h"

namespace posdb::suite {
namespace {

class Selector {
 public:
  Selector(const TableReader& table, const Selection& selection, JobControl& control)
      : table_(table), game_(table.game()), wanted_(selection), control_(control) {
    const Census& census = table.header().census;
    for (int stones = selection.stones.first;
         stones <= selection.stones.second && stones < std::ssize(census.tiers); ++stones) {
      Count count;
      for (const Outcome outcome : kClasses)
        if (selection.classes[index(outcome)]) count += census.tiers[stones][index(outcome)];
      if (count == 0) continue;
      tiers_.push_back(stones);
      counts_.push_back(count);
    }
  }

  const std::vector<int>& tiers() const { return tiers_; }

  /// Before the filters that only trying can count.
  Count most_rows() const {
    const auto capped = [&](const Count& count) {
      return wanted_.sample && *wanted_.sample < count ? Count(*wanted_.sample) : count;
    };
    Count sum;
    for (const Count& count : counts_) sum += wanted_.per_tier ? capped(count) : count;
    return wanted_.per_tier ? sum : capped(sum);
  }

  /// Trying arrangements needs no memory; but where few of them would do, a diagram's paths are
  /// counted.
  PositionSpace space(MemoryBudget& budget) const {
    constexpr double kRare = 1.0 / 32;
    PositionSpace all = PositionSpace::everything(game_, table_.header().root, budget);
    double matches = 0;
    double arrangements = 0;
    bool rare_in_a_tier = false;
    for (std::size_t i = 0; i < tiers_.size(); ++i) {
      matches += counts_[i].convert_to<double>();
      arrangements += all.size(tiers_[i]);
      rare_in_a_tier |= counts_[i].convert_to<double>() < kRare * all.size(tiers_[i]);
    }
    const auto* const layout = dynamic_cast<const DiagramLayout*>(&table_.layout());
    if (layout == nullptr || !(wanted_.per_tier ? rare_in_a_tier : matches < kRare * arrangements))
      return all;
    return {layout->stored(), wanted_.classes, game_, table_.header().root, budget};
  }

  struct Search {
    std::uint64_t tries = 0;
    std::uint64_t found = 0;
    bool gave_up = false;
  };

  Search search(Candidates candidates, std::uint64_t patience,
                const std::function<void(const Example&)>& take) const {
    constexpr std::size_t kLargestBatch = 1 << 16;
    constexpr std::uint64_t kTriesPerMatch = 100;
    const std::uint64_t quota = wanted_.sample.value_or(UINT64_MAX);
    const bool must_end =
        !wanted_.sample && candidates.size() <= static_cast<double>(wanted_.most_rows);
    Search state;
    for (std::size_t batch = 64; state.found < quota; batch = std::min(2 * batch, kLargestBatch)) {
      control_.check();
      const std::uint64_t allowed = must_end ? UINT64_MAX : patience + kTriesPerMatch * state.found;
      std::vector<Position> positions;
      for (std::optional<Position> next;
           positions.size() < batch && state.tries < allowed && (next = candidates.next());
           ++state.tries)
        positions.push_back(std::move(*next));
      if (positions.empty()) {
        state.gave_up = static_cast<double>(state.tries) < candidates.size();
        break;
      }
      for (const Example& example : sift(std::move(positions))) {
        if (state.found == quota || !candidates.is_new(example.position)) continue;
        take(example);
        ++state.found;
      }
    }
    return state;
  }

 private:
  static std::vector<State> states_of(const std::vector<Example>& examples) {
    std::vector<State> states;
    for (const Example& example : examples)
      states.insert(states.end(), example.position.begin(), example.position.end());
    return states;
  }

  /// The cheap tests come first.
  std::vector<Example> sift(std::vector<Position> positions) const {
    std::vector<Example> examples;
    for (Position& position : positions) {
      if (wanted_.reachable && !game_.reachable(position)) continue;
      const Side side = mover(wanted_.to_move, game_, position);
      examples.push_back({.position = std::move(position), .mover = side});
    }
    std::vector<Outcome> outcomes(examples.size());
    table_.outcomes(states_of(examples), outcomes, parallel_each);
    for (std::size_t i = 0; i < examples.size(); ++i) examples[i].outcome = outcomes[i];
    std::erase_if(examples,
                  [&](const Example& example) { return !wanted_.classes[index(example.outcome)]; });
    if (wanted_.critical)
      std::erase_if(examples,
                    [](const Example& example) { return example.result() == Result::Loss; });
    if (!wanted_.with_options && !wanted_.critical && !wanted_.playable) return examples;

    std::vector<Side> movers(examples.size());
    std::ranges::transform(examples, movers.begin(), &Example::mover);
    auto options = table_.options_of_each(states_of(examples), movers, parallel_each);
    for (std::size_t i = 0; i < examples.size(); ++i) examples[i].options = std::move(options[i]);
    std::erase_if(examples, [&](const Example& example) {
      const auto keeps = [&](const Option& option) { return option.result == example.result(); };
      return wanted_.critical ? std::ranges::all_of(example.options, keeps)
                              : wanted_.playable && example.options.empty();
    });
    return examples;
  }

  const TableReader& table_;
  const Game& game_;
  const Selection& wanted_;
  JobControl& control_;
  std::vector<int> tiers_;  ///< The stone counts that have positions of the classes wanted.
  std::vector<Count> counts_;
};

}  // namespace

Shortfall select(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                 JobControl& control, const std::function<void(const Example&)>& take) {
  const Selector selector(table, selection, control);
  if (const Count rows = selector.most_rows(); rows > selection.most_rows) {
    throw InputError(
        fmt::format("that would be {}{} rows, past the limit of {}; ask for a small `sample`, or "
                    "raise `max_rows`",
                    selection.reachable || selection.critical ? "up to " : "", grouped(rows.str()),
                    format_count(selection.most_rows)));
  }
  if (selector.tiers().empty())
    return {"the table has no position of those classes and stone counts"};
  const PositionSpace space = selector.space(budget);
  const auto seed = [&](std::uint64_t tier) {
    return selection.sample ? std::optional(selection.seed ^ tier << 40) : std::nullopt;
  };

  if (!selection.per_tier) {
    const auto [tries, found, gave_up] =
        selector.search({space, selector.tiers(), seed(0)}, selection.tries, take);
    if (gave_up)
      return {
          fmt::format(
              "stopped after {} tries, of which {} matched; loosen the filters, or raise `tries`",
              format_count(tries), format_count(found)),
          true};
    return {found < selection.sample.value_or(1)
                ? fmt::format("only {} of the table's positions match", format_count(found))
                : ""};
  }
  std::vector<int> given_up;
  std::uint64_t total = 0;
  const std::uint64_t patience = selection.tries / selector.tiers().size() + 1;
  for (const int stones : selector.tiers()) {
    const auto search = selector.search({space, {stones}, seed(stones + 1)}, patience, take);
    if (search.gave_up) given_up.push_back(stones);
    total += search.found;
  }
  if (given_up.empty()) return {total == 0 ? "none of the table's positions match" : ""};
  return {
      fmt::format(
          "stopped after {} tries or more, with too few matches, at each of these stone counts: {}",
          format_count(patience), fmt::join(given_up, " ")),
      total == 0};
}

}  // namespace posdb::suite
