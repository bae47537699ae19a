// Chooses positions from a table, for a test suite or a training set. A PositionSpace counts the
// positions that might do, and Candidates goes through them, in order or shuffled. An ExampleFilter
// keeps those that match, with results from a Labeller. A Picker runs it on all threads, a round of
// candidates at a time, until there are enough.

#include "tools/suite/selection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/text/units.h"
#include "solver/job/job.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"
#include "tools/suite/diagram_space.h"
#include "tools/suite/picker.h"
#include "tools/suite/reachable_space.h"
#include "tools/suite/section_space.h"

namespace posdb::suite {
namespace {

class Selector {
 public:
  Selector(const TableReader& table, const Selection& selection)
      : table_(table), game_(table.game()), wanted_(selection) {
    if (selection.stage && !stage_of(game_, 0))
      throw InputError(fmt::format(
          "no move of {} changes the number of stones, so it has no `stage`", game_.spec().name));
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

  const std::vector<int>& tiers() const { return tiers_; }

  /// Whether it must walk through all of play to know how many rows it may have.
  bool walks() const { return wanted_.reachable && game_.structure().pieces_move; }

  /// Before the filters that only trying can count.
  Count most_rows() const {
    const auto capped = [&](const Count& count) {
      return wanted_.sample && *wanted_.sample < count ? Count(*wanted_.sample) : count;
    };
    Count sum;
    for (const Count& count : counts_) sum += wanted_.per_tier ? capped(count) : count;
    return wanted_.per_tier ? sum : capped(sum);
  }

  /// If it walks, `most_rows` then goes by what it has reached.
  std::unique_ptr<PositionSpace> space(MemoryBudget& budget, JobControl& control, ResultLog* log) {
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

  /// The results that the census leaves possible in some tiers.
  Results possible_results(const std::vector<int>& tiers) const {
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
    return wanted_.critical ? results.reset(bit_of(Result::Loss)) : results;
  }

 private:
  bool is_for_each_side() const {
    return game_.structure().pieces_move && wanted_.to_move == ToMove::Auto && wanted_.has_movers();
  }

  /// Trying arrangements needs no memory; but where few of them would do, a diagram's paths are
  /// counted.
  std::unique_ptr<PositionSpace> arrangements_or_paths(MemoryBudget& budget, ResultLog* log) const {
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

  const TableReader& table_;
  const Game& game_;
  const Selection& wanted_;
  std::vector<int> tiers_;  ///< The stone counts that have positions of the classes wanted.
  std::vector<Count> counts_;
};

struct Picked {
  Picker::Tally tally;
  std::string imbalance;  ///< Why a balanced selection is smaller than it might be, if it is.
};

constexpr std::array<std::string_view, 3> kPlurals = {"losses", "draws", "wins"};

void refuse_one_result(const Picker::Tally& tally) {
  for (std::size_t i = 0; i < kPlurals.size(); ++i) {
    if (tally.found == 0 || tally.by_result[i] < tally.found) continue;
    throw InputError(fmt::format(
        "only {} {}, and one result cannot be balanced; loosen the filters{}, or drop `balanced`",
        kPlurals[i], tally.gave_up ? "were found" : "match",
        tally.gave_up ? ", raise `tries`" : ""));
  }
}

/// One pass counts the results, and a second takes equally many of each. One tier of several may
/// have a single result.
Picked pick_balanced(const Picker& picker, const Candidates& candidates, Results possible,
                     Picker::Quota quota, bool is_one_tier, const Picker::Emit& emit) {
  const std::uint64_t sample = std::exchange(quota.total, UINT64_MAX);
  quota.enough.emplace();
  for (std::size_t i = 0; i < possible.size(); ++i) {
    quota.most[i] = possible[i] ? sample : 0;
    (*quota.enough)[i] = possible[i] ? std::max<std::uint64_t>(1, sample / possible.count()) : 0;
  }
  const Picker::Tally counted = picker.pick(candidates, quota, [](std::span<const Example>) {});
  if (counted.found == 0) return {counted};
  if (!is_one_tier) refuse_one_result(counted);

  const auto kinds = static_cast<std::uint64_t>(
      std::ranges::count_if(counted.by_result, [](std::uint64_t count) { return count > 0; }));
  std::uint64_t each = sample / kinds;
  std::string imbalance;
  if (sample != UINT64_MAX && sample % kinds != 0)
    imbalance = fmt::format("{} does not divide among {} results", format_count(sample), kinds);
  for (std::size_t i = 0; i < possible.size(); ++i) {
    const std::uint64_t count = counted.by_result[i];
    if (count == 0 || count >= each) continue;
    each = count;
    imbalance = fmt::format("{} are short, with {}{}", kPlurals[i], format_count(count),
                            counted.gave_up ? " found before `tries` ran out" : "");
  }
  Picker::Quota equal;
  for (std::size_t i = 0; i < possible.size(); ++i) {
    equal.most[i] = counted.by_result[i] > 0 ? each : 0;
    if (possible[i] && counted.by_result[i] == 0 && counted.gave_up && imbalance.empty())
      imbalance = fmt::format("no {} were found before `tries` ran out", kPlurals[i]);
  }
  if (!imbalance.empty()) imbalance += fmt::format(", so each result has {}", format_count(each));
  return {picker.pick(candidates, equal, emit), imbalance};
}

/// Picks from some tiers, with a seed that is varied by a number, and with so much patience.
using PickFrom = std::function<Picked(const std::vector<int>&, std::uint64_t, std::uint64_t)>;

Shortfall pick_from_all(const std::vector<int>& tiers, const Selection& selection,
                        const PickFrom& pick) {
  const auto [tally, imbalance] = pick(tiers, 0, selection.tries);
  if (tally.gave_up)
    return {fmt::format(
                "stopped after {} tries, of which {} matched; loosen the filters, or raise `tries`",
                format_count(tally.tries), format_count(tally.found)),
            true};
  if (!imbalance.empty()) return {imbalance};
  return {tally.found < selection.sample.value_or(1)
              ? fmt::format("only {} of the table's positions match", format_count(tally.found))
              : ""};
}

Shortfall pick_from_each(const std::vector<int>& tiers, const Selection& selection,
                         const PickFrom& pick) {
  std::vector<int> given_up;
  std::vector<std::string> reasons;
  Picker::Tally total;
  const std::uint64_t patience = selection.tries / tiers.size() + 1;
  for (const int stones : tiers) {
    const auto [tally, imbalance] = pick({stones}, stones + 1, patience);
    if (tally.gave_up) given_up.push_back(stones);
    if (!imbalance.empty())
      reasons.push_back(fmt::format("at stone count {}, {}", stones, imbalance));
    total.found += tally.found;
    for (std::size_t i = 0; i < kPlurals.size(); ++i) total.by_result[i] += tally.by_result[i];
  }
  total.gave_up = !given_up.empty();
  if (selection.balanced) refuse_one_result(total);
  if (total.gave_up) {
    reasons.push_back(fmt::format(
        "stopped after {} tries or more, with too few matches, at each of these stone counts: {}",
        format_count(patience), fmt::join(given_up, " ")));
  }
  if (reasons.empty() && total.found == 0) return {"none of the table's positions match"};
  return {fmt::format("{}", fmt::join(reasons, "; ")), total.gave_up && total.found == 0};
}

void check_rows(const Count& rows, const Selection& selection) {
  if (rows <= selection.most_rows) return;
  const bool filtered = selection.reachable || selection.critical || selection.playable ||
                        selection.balanced || selection.difficulty;
  throw InputError(fmt::format(
      "that would be {}{} rows, past the limit of {}; ask for a small `sample`, or "
      "raise `max_rows`",
      filtered ? "up to " : "", grouped(rows.str()), format_count(selection.most_rows)));
}

/// A whole listing goes to `prepare` if there is one and no log, and all else to `emit`.
Shortfall select_for(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                     JobControl& control, const Picker::Emit& emit, const Prepare& prepare,
                     ResultLog* log) {
  Selector selector(table, selection);
  if (selector.tiers().empty())
    return {"the table has no position of those classes and stone counts"};
  if (!selector.walks()) check_rows(selector.most_rows(), selection);
  const std::unique_ptr<PositionSpace> space = selector.space(budget, control, log);
  const Count rows = selector.most_rows();
  check_rows(rows, selection);
  // The first of each result in a listing would all be openings.
  const bool shuffled = selection.sample || selection.balanced;
  const bool meets_again = selection.needs_options();
  const Labeller labeller(table, meets_again ? rows.convert_to<double>() : 0, budget);
  const ExampleFilter filter(table.game(), labeller, selection, control);
  constexpr std::size_t kDecodedPerStored = 32;
  const bool stays_decoded =
      kDecodedPerStored * table.container().bytes() < cache_for(budget.limit());
  const Picker picker(filter, budget.room() / 3, shuffled && !stays_decoded, log);

  const auto pick = [&](const std::vector<int>& tiers, std::uint64_t salt, std::uint64_t patience) {
    const Candidates candidates(
        *space, tiers, shuffled ? std::optional(selection.seed ^ salt << 40) : std::nullopt);
    const bool must_end =
        !selection.sample && candidates.size() <= static_cast<double>(selection.most_rows);
    const Picker::Quota quota{.total = selection.sample.value_or(UINT64_MAX),
                              .patience = must_end ? std::nullopt : std::optional(patience)};
    if (selection.balanced)
      return pick_balanced(picker, candidates, selector.possible_results(tiers), quota,
                           selection.per_tier, emit);
    if (must_end && prepare && log == nullptr && candidates.is_numbered())
      return Picked{picker.list(candidates, prepare)};
    return Picked{picker.pick(candidates, quota, emit)};
  };
  return (selection.per_tier ? pick_from_each : pick_from_all)(selector.tiers(), selection, pick);
}

}  // namespace

std::size_t cache_for(std::size_t memory) {
  return std::min(ReadOptions().cache_bytes, (memory - std::min(memory, overhead(1))) / 3);
}

Shortfall select(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                 JobControl& control, const std::function<void(const Example&)>& take) {
  const auto emit = [&](std::span<const Example> examples) {
    for (const Example& example : examples) take(example);
  };
  return select_for(table, selection, budget, control, emit, nullptr, nullptr);
}

Shortfall select_in_runs(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                         JobControl& control, const Prepare& prepare, ResultLog* log) {
  const auto emit = [&](std::span<const Example> examples) {
    constexpr std::size_t kRun = 1024;
    parallel_in_order((examples.size() + kRun - 1) / kRun, [&](std::size_t i) {
      return prepare(examples.subspan(i * kRun, std::min(kRun, examples.size() - i * kRun)));
    });
  };
  if (log == nullptr) return select_for(table, selection, budget, control, emit, prepare, nullptr);
  Shortfall shortfall;
  try {
    save_on_interruption(
        log->workspace(), [&] { log->save(); },
        [&] { shortfall = select_for(table, selection, budget, control, emit, prepare, log); });
  } catch (const Malformed&) {
    log->reject();
  }
  log->save();  // The caller may yet fail to finish its file.
  log->workspace().wait();
  return shortfall;
}

Count most_rows(const TableReader& table, const Selection& selection) {
  return Selector(table, selection).most_rows();
}

Preview preview(const TableReader& table, const Selection& selection, MemoryBudget& budget,
                JobControl& control) {
  Selector selector(table, selection);
  const std::unique_ptr<PositionSpace> space = selector.space(budget, control, nullptr);
  const Labeller labeller(table, 0, budget);
  const ExampleFilter filter(table.game(), labeller, selection, control);
  Candidates candidates(*space, selector.tiers(), selection.seed);
  if (candidates.size() == 0) return {};
  const std::uint64_t affordable = budget.room() / 3 / filter.bytes_for_each() + 1;
  const double tries = std::min({candidates.size(), 4096.0, static_cast<double>(affordable)});
  candidates.advance(std::llround(tries));
  Preview seen{
      .examples =
          filter.find_matches(candidates, 0, std::llround(tries), Results().set(), parallel_each)
              .examples};
  // The root of a count has a standard deviation of a half.
  const auto most = selector.most_rows().convert_to<double>();
  const auto rows = [&](double deviations) {
    const double root = std::max(0.0, std::sqrt(seen.examples.size()) + deviations / 2);
    return std::min(most, candidates.size() * root * root / tries);
  };
  // These take rows by quotas, which a uniform sample says little of.
  const bool has_quotas = selection.balanced || selection.per_tier;
  seen.rows = {has_quotas ? 0 : rows(-4), rows(0), has_quotas ? most : rows(4)};
  return seen;
}

Bytes identity(const TableReader& table, const Selection& selection) {
  // This stops compiling when a selection gains a member.
  const auto& [sample, seed, per_tier, classes, stones, reachable, playable, critical, with_options,
               to_move, tries, most_rows, balanced, stage, difficulty, with_difficulty] = selection;
  ByteWriter out;
  out.sized(table.identity());
  const auto put = [&](auto... values) { (out.varint(static_cast<std::uint64_t>(values)), ...); };
  const auto put_if_given = [&](const auto& value) { value ? put(1, *value) : put(0); };
  put(seed, per_tier, classes.to_ulong(), stones.first, stones.second, reachable, playable,
      critical, with_options, to_move, tries, most_rows, balanced, with_difficulty);
  put_if_given(sample);
  put_if_given(stage);
  put_if_given(difficulty);
  return out.take();
}

}  // namespace posdb::suite
