#include "solver/dense/forecast.h"

#include "solver/dense/rounds.h"
#include "solver/runtime/resources.h"

namespace posdb::dense {
namespace {

struct Peaks {
  double planes = 0;
  double memory = 0;
  double least_memory = 0;  ///< With every plane in a file, but for those that rounds change.
};

double rows_of(const Schedule& schedule, const Schedule::Section& section) {
  return section.blocks * static_cast<double>(schedule.space().tables());
}
double words_of(const Schedule& schedule, const Schedule::Section& section) {
  return rows_of(schedule, section) * static_cast<double>(words_for(section.variables));
}

/// Over all the tiers, if no win takes more than so many moves.
Peaks peaks_of(const Schedule& schedule, int threads, int longest) {
  const std::size_t planes = schedule.planes_for(longest);
  const auto index_bytes = [](const Schedule::Section& section) {
    return section.blocks * BlockIndex::kBytesPerBlock;
  };
  Peaks peaks;
  for (std::size_t number = 0; number < schedule.tiers().size(); ++number) {
    const Schedule::Tier& tier = schedule.tiers()[number];
    double fixed = static_cast<double>(overhead(threads) +
                                       TierRows::solver_bytes(schedule, tier, planes, threads));
    double read_now = 0;    // The words of a plane, in the earlier sections that this tier reads,
    double read_later = 0;  // and in those that a later one does.
    double words = 0;
    double rows = 0;
    for (std::size_t i = 0; i < tier.end; ++i) {
      const Schedule::Section& section = schedule.sections()[i];
      if (section.last_tier < number) continue;
      fixed += index_bytes(section);
      (i >= tier.begin               ? words
       : section.last_tier == number ? read_now
                                     : read_later) += words_of(schedule, section);
      if (i >= tier.begin) rows += rows_of(schedule, section);
    }
    const auto bytes = [](double count, std::size_t each) {
      return count * static_cast<double>(each * sizeof(Word));
    };
    const std::size_t beside = tier.has_moves_within
                                   ? schedule.exit_planes_for(longest) +
                                         static_cast<std::size_t>(schedule.has_drawn_endings())
                                   : 0;
    const double own = bytes(words, planes + beside);
    const double rounds =
        tier.has_moves_within ? Rounds::bytes_for(schedule, rows, words, threads) : 0;
    const double held = own + bytes(read_later, planes);
    peaks.planes = std::max(peaks.planes, held + bytes(read_now, planes));
    peaks.memory = std::max(peaks.memory, fixed + held + std::max(rounds, bytes(read_now, planes)));
    peaks.least_memory =
        std::max(peaks.least_memory, fixed + rounds + (tier.has_moves_within ? own : 0));
  }
  return peaks;
}

}  // namespace

Forecast forecast(const Schedule& schedule, int threads, std::size_t memory, bool has_checkpoints) {
  const bool has_rounds = std::ranges::any_of(schedule.tiers(), &Schedule::Tier::has_moves_within);
  const int tiers = static_cast<int>(schedule.tiers().size());
  const Peaks low = peaks_of(schedule, threads, has_rounds ? 3 : (tiers + 3) / 4);
  const Peaks expected = peaks_of(schedule, threads, has_rounds ? 63 : tiers);
  const Peaks high = peaks_of(schedule, threads, has_rounds ? 511 : tiers);

  double unpacked = 0;
  for (const Schedule::Section& section : schedule.sections()) {
    const double positions = rows_of(schedule, section) * std::ldexp(1, section.variables);
    unpacked += section.blocks * 2 + (schedule.has_depth()
                                          ? positions
                                          : std::max(rows_of(schedule, section), positions / 8) *
                                                schedule.shape().results);
  }
  // The margins cover what the index takes as it grows, and pages that are never touched.
  constexpr double kSlack = 24e6;
  const double limit = memory == 0 ? INFINITY : static_cast<double>(memory);
  Forecast needs{.least_memory = {std::max(0.0, 0.9 * low.least_memory - kSlack),
                                  expected.least_memory, 1.1 * high.least_memory},
                 .table = {unpacked / 1000, unpacked / 4, unpacked + 1e4}};
  const auto within_limit = [&](double wanted, double least) {
    return std::max(least, std::min(wanted, limit));
  };
  needs.memory = {std::max(std::max(needs.least_memory.low, 1e6),
                           std::min(0.75 * low.memory, limit / 4) - kSlack),
                  within_limit(expected.memory, expected.least_memory),
                  within_limit(1.1 * high.memory + kSlack, needs.least_memory.high)};
  // While a checkpoint is written, the one before it stays.
  const auto beside_table = [&](const Peaks& peaks, int checkpoints) {
    return std::min(peaks.planes, 2 * std::max(0.0, peaks.memory - limit)) +
           (has_checkpoints ? checkpoints * peaks.planes : 0);
  };
  needs.disk = {needs.table.low + std::max(0.0, low.planes - limit),
                needs.table.expected + beside_table(expected, 1),
                needs.table.high + beside_table(high, 2)};
  for (const Schedule::Tier& tier : schedule.tiers())
    needs.seconds += schedule.work(tier) / threads;
  return needs;
}

}  // namespace posdb::dense
