#include "tools/suite/quotas.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "formats/text/units.h"

namespace posdb::suite {
namespace {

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

std::string_view whose_positions(const Selection& selection) {
  return selection.playouts ? "the playouts'" : selection.positions ? "the list's" : "the table's";
}

Shortfall pick_from_all(const std::vector<int>& tiers, const Selection& selection,
                        std::uint64_t tries, const PickFrom& pick) {
  const auto [tally, imbalance] = pick(tiers, 0, tries);
  if (tally.gave_up && tally.has_too_many_unproved())
    return {"stopped, since too few positions could be proved; ask for later ones with `stones`",
            true};
  if (tally.gave_up)
    return {fmt::format(
                "stopped after {} tries, of which {} matched; loosen the filters, or raise `tries`",
                format_count(tally.tries), format_count(tally.found)),
            true};
  if (!imbalance.empty()) return {imbalance};
  if (tally.found >= selection.sample.value_or(1) || tally.unproved > 0) return {};
  return {fmt::format("only {} of {} positions match", format_count(tally.found),
                      whose_positions(selection))};
}

Shortfall pick_from_each(const std::vector<int>& tiers, const Selection& selection,
                         std::uint64_t tries, const PickFrom& pick) {
  std::vector<int> given_up;
  std::vector<int> too_hard;
  std::vector<std::string> reasons;
  Picker::Tally total;
  const std::uint64_t patience = tries / tiers.size() + 1;
  for (const int stones : tiers) {
    const auto [tally, imbalance] = pick({stones}, stones + 1, patience);
    if (tally.gave_up) (tally.has_too_many_unproved() ? too_hard : given_up).push_back(stones);
    if (!imbalance.empty())
      reasons.push_back(fmt::format("at stone count {}, {}", stones, imbalance));
    total.found += tally.found;
    for (std::size_t i = 0; i < kPlurals.size(); ++i) total.by_result[i] += tally.by_result[i];
  }
  total.gave_up = !given_up.empty() || !too_hard.empty();
  if (selection.balanced) refuse_one_result(total);
  if (!too_hard.empty()) {
    reasons.push_back(fmt::format("too few positions could be proved at these stone counts: {}",
                                  fmt::join(too_hard, " ")));
  }
  if (!given_up.empty()) {
    reasons.push_back(fmt::format(
        "stopped after {} tries or more, with too few matches, at each of these stone counts: {}",
        format_count(patience), fmt::join(given_up, " ")));
  }
  if (reasons.empty() && total.found == 0)
    return {fmt::format("none of {} positions match", whose_positions(selection))};
  return {fmt::format("{}", fmt::join(reasons, "; ")), total.gave_up && total.found == 0};
}

}  // namespace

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

Shortfall pick_from_tiers(const std::vector<int>& tiers, const Selection& selection,
                          std::uint64_t tries, const PickFrom& pick) {
  return (selection.per_tier ? pick_from_each : pick_from_all)(tiers, selection, tries, pick);
}

}  // namespace posdb::suite
