#include "tools/suite/picker.h"

#include <algorithm>

#include "solver/runtime/parallel.h"

namespace posdb::suite {
namespace {

constexpr std::uint64_t kFirstRound = 64;
constexpr std::uint64_t kLargestRound = 1 << 16;

Results short_of(const Picker::ByResult& found, const Picker::ByResult& wanted) {
  Results results;
  for (std::size_t i = 0; i < found.size(); ++i) results[i] = found[i] < wanted[i];
  return results;
}

bool is_met(const Picker::Quota& quota, const Picker::Tally& tally) {
  return tally.found == quota.total ||
         short_of(tally.by_result, quota.enough.value_or(quota.most)).none();
}

/// A search is dear, so a round has about as many candidates as are still needed.
std::uint64_t round_for_searches(const Picker::Quota& quota, const Picker::Tally& tally) {
  const auto threads = static_cast<std::uint64_t>(thread_count());
  const std::uint64_t missing = std::min(quota.total - tally.found, 32 * threads);
  return std::clamp(missing * (tally.tries + 1) / (tally.found + 1), threads, 32 * threads);
}

}  // namespace

Picker::Picker(const ExampleFilter& filter, std::size_t room, bool scattered, ResultLog* log)
    : filter_(filter),
      room_(room),
      safe_round_(std::clamp<std::uint64_t>(room / filter.bytes_for_each(), 1, 1 << 18)),
      scattered_(scattered),
      log_(log) {}

Round Picker::find_matches(const Candidates& candidates, std::uint64_t count,
                           Results results) const {
  // In one batch, the table decodes each chunk once, and shares out the work itself.
  const bool as_one = scattered_ || filter_.searches();
  const std::uint64_t share =
      as_one ? count : std::clamp<std::uint64_t>(count / 4 / thread_count(), 16, 2048);
  std::vector<ExampleFilter::Matches> shares((count + share - 1) / share);
  parallel_each(shares.size(), [&](std::size_t i) {
    shares[i] = filter_.find_matches(candidates, i * share, std::min(count, (i + 1) * share),
                                     results, as_one ? parallel_each : in_turn);
  });
  Round round{.tries = count};
  for (ExampleFilter::Matches& matches : shares) {
    round.bytes += matches.bytes;
    std::ranges::move(std::exchange(matches.examples, {}), std::back_inserter(round.examples));
  }
  return round;
}

Round Picker::next_round(Candidates& candidates, std::uint64_t count, Results results) const {
  if (log_ != nullptr && log_->has_next()) {
    Round round = decode_round(log_->recall());
    candidates.pass_over(round.tries);
    return round;
  }
  candidates.advance(count);
  Round round = find_matches(candidates, count, results);
  if (log_ != nullptr) log_->add(encode(round));
  return round;
}

std::vector<Example> Picker::admit(std::vector<Example> examples, Candidates& candidates,
                                   const Quota& quota, Tally& tally) {
  std::vector<Example> picked;
  for (Example& example : examples) {
    if (!example.is_proved) {
      if (is_met(quota, tally)) continue;
      ++tally.unproved;
      tally.gave_up = quota.patience && tally.has_too_many_unproved();
      if (tally.gave_up) break;
      continue;
    }
    const std::size_t result = bit_of(example.result());
    if (tally.found == quota.total || tally.by_result[result] == quota.most[result] ||
        !candidates.is_new(example.position, example.mover))
      continue;
    ++tally.found;
    ++tally.by_result[result];
    picked.push_back(std::move(example));
  }
  return picked;
}

Picker::Tally Picker::pick(Candidates candidates, const Quota& quota, const Emit& emit) const {
  constexpr std::uint64_t kTriesPerMatch = 100;
  const auto size = [&] { return static_cast<std::uint64_t>(std::min(candidates.size(), 0x1p63)); };
  Tally tally;
  HashSet seen = filter_.empty_set();
  std::uint64_t round = std::min(kFirstRound, safe_round_);
  while (!is_met(quota, tally) && !tally.gave_up && tally.tries < size()) {
    if (filter_.searches()) round = std::min(safe_round_, round_for_searches(quota, tally));
    const std::uint64_t allowed =
        quota.patience ? std::min(*quota.patience, size()) + kTriesPerMatch * tally.found : size();
    const std::uint64_t count = std::min(round, std::min(allowed, size()) - tally.tries);
    tally.gave_up = count == 0;
    if (tally.gave_up) break;
    auto [tries, bytes, examples] =
        next_round(candidates, count, short_of(tally.by_result, quota.most));
    tally.tries += tries;
    filter_.keep_distinct(examples, seen);
    emit(admit(std::move(examples), candidates, quota, tally));
    // Each round may decode a whole scattered table, so they had better be few. Its candidates are
    // shuffled, and one round foretells the next.
    const std::uint64_t fits =
        scattered_ ? std::max(safe_round_, room_ / (bytes / tries + 1)) : safe_round_;
    round = std::min({2 * round, fits, kLargestRound});
  }
  return tally;
}

Picker::Tally Picker::list(Candidates candidates, const Prepare& prepare) const {
  Tally tally{.tries = static_cast<std::uint64_t>(candidates.size())};
  candidates.advance(tally.tries);
  const std::uint64_t share = std::clamp<std::uint64_t>(
      std::min(safe_round_ / 2, tally.tries / 8) / thread_count(), 1, 4096);
  parallel_in_order((tally.tries + share - 1) / share, [&](std::size_t i) {
    const std::vector<Example> examples =
        filter_
            .find_matches(candidates, i * share, std::min(tally.tries, (i + 1) * share),
                          Results().set(), in_turn)
            .examples;
    return std::function([&tally, found = examples.size(), step = prepare(examples)] {
      step();
      tally.found += found;
    });
  });
  return tally;
}

}  // namespace posdb::suite
