// Chooses positions from a table, for a test suite or a training set. A PositionSpace counts the
// positions that might do, and Candidates goes through them, in order or shuffled. An ExampleFilter
// keeps those that match, with results from a Labeller. A Picker runs it on all threads, a round of
// candidates at a time, until there are enough.

#include "tools/suite/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/text/units.h"
#include "solver/job/job.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"
#include "tools/suite/quotas.h"
#include "tools/suite/selector.h"

namespace posdb::suite {
namespace {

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
  return pick_from_tiers(selector.tiers(), selection, pick);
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
