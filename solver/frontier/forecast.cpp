#include "solver/frontier/forecast.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "solver/frontier/point_sampler.h"
#include "solver/runtime/parallel.h"

namespace posdb::frontier {
namespace {

double binomial(int n, int k) {
  double ways = 1;
  for (int i = 0; i < k; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

/// The work of one block, in units of scattering one point. The weights were fitted to m,n,k boards
/// of 20 to 25 cells on AVX-512.
double block_work(const LineRules& rules, int stones, double points, double points_above) {
  constexpr double kPerBlock = 500;
  constexpr double kPerChild = 130;
  constexpr double kPerSymmetry = 70;
  constexpr double kPerPosition = 0.07;
  constexpr double kPerPointFound = 12;
  constexpr double kPerPointStored = 8;
  return kPerBlock + (rules.cells - stones) * (kPerChild + points_above) +
         kPerSymmetry * static_cast<double>(rules.group.members().size()) +
         kPerPosition * std::exp2(std::max(stones, kMinVariables)) +
         (kPerPointFound + (rules.keeps(stones) ? kPerPointStored : 0)) * points;
}

/// How many times as long the frontiers are with one more stone. Fitted to four in a row on 5x5.
double growth(int stones) { return std::max(1.2, 1.92 - 0.04 * stones); }

/// The mean points in a block of each tier.
std::vector<double> sampled_points(const LineRules& rules, const JobControl& control) {
  constexpr int kMostEmpty = 11;
  constexpr std::uint64_t kMostSteps =
      300'000'000;  // Each tier takes several times those before it.
  std::atomic<std::uint64_t> steps = 0;
  constexpr std::size_t kTasks = 32;
  constexpr int kSamplesPerTask = 20;
  std::vector<double> points(rules.cells + 2);
  for (int stones = rules.cells; stones >= 0; --stones) {
    if (rules.cells - stones > kMostEmpty || steps > kMostSteps) {
      points[stones] = points[stones + 1] / growth(stones);
      continue;
    }
    std::array<double, kTasks> sums{};
    parallel_each(kTasks, [&](std::size_t task) {
      Random random(stones * kTasks + task);
      for (int i = 0; i < kSamplesPerTask; ++i) {
        control.check();
        const PointSample sample = sample_points(rules, stones, random);
        sums[task] += sample.points;
        steps += sample.steps;
      }
    });
    points[stones] = std::reduce(sums.begin(), sums.end()) / (kTasks * kSamplesPerTask);
  }
  return points;
}

/// Times the kernel on made-up blocks, and returns the seconds in a unit of work.
double seconds_per_unit(const Kernel& kernel, MemoryBudget& budget) {
  constexpr int kStones = 16;
  constexpr int kChildren = 8;
  constexpr std::uint16_t kPoints = 256;
  constexpr double kUnits = 12'000;  // What block_work gives for the steps below.
  Random random(1);
  std::vector<std::uint16_t> runs = {0, kPoints};
  while (runs.size() < 2 + kPoints + kRunPadding) {
    const std::uint64_t coins = random();
    runs.push_back(static_cast<std::uint16_t>(coins | coins >> 16));
  }
  ChildView view{Runs(runs).first(2 + kPoints)};
  for (int bit = 0; bit < kStones; ++bit) view.images[bit] = Subset{1} << bit;
  const std::vector<ChildView> views(kChildren, view);
  const Buffer<std::uint64_t> memory(budget, 1 << (kStones - 6));
  const PointSet set = memory.span();
  std::vector<Subset> points;
  double best = INFINITY;
  for (int trial = 0; trial < 200; ++trial) {
    const auto began = std::chrono::steady_clock::now();
    for (int plane = 0; plane < 2; ++plane) {
      std::ranges::fill(set, 0);
      kernel.scatter(views, {set, set});
      kernel.close_upwards(set, {});
      kernel.blockers(set, {}, points);
    }
    kernel.tally(set, set, {});
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  }
  return best / kUnits;
}

/// The memory that a tier takes beside the frontiers.
double tools_for(const LineRules& rules, int stones) {
  const auto index = [&](double blocks) {
    return TierIndex::bytes_needed(rules.cells, blocks) + SolvedTier::kBytesPerBlock * blocks;
  };
  return index(rules.blocks[stones]) + index(rules.blocks[stones + 1]) +
         std::min<double>(rules.blocks[stones], thread_count()) * BlockSolver::bytes_needed(stones);
}

/// The memory that a sweep needs beside its frontiers, which can spill.
double working_memory(const LineRules& rules) {
  double most = 0;
  for (int stones = 0; stones <= rules.cells; ++stones)
    most = std::max(most, tools_for(rules, stones));
  // The lists of points and the chunks that are on their way, which are not charged.
  const double buffers =
      std::min(0x1p-5 * std::exp2(rules.cells) + 2e6, 0.5 * std::exp2(rules.cells));
  return most + (2 + thread_count()) * buffers;
}

/// Bytes for a point.
struct DiskRates {
  double table;
  double spill;
};

struct Space {
  double memory;
  double disk;
  double table;
};

/// With so many points in a block of each tier, of which each tier holds `quota` bytes in memory.
Space space_for(const LineRules& rules, const std::vector<double>& points, DiskRates rates,
                bool has_checkpoints, double quota) {
  constexpr double kProgram = 8e6;
  constexpr double kDiskPerBlock = 1.5;
  const auto frontiers = [&](int stones) {
    return rules.blocks[stones] * SolvedTier::kBytesPerPoint * (2 + points[stones]);
  };
  // A checkpoint needs the whole of a tier that the table does not keep.
  const auto spill_file = [&](int stones) {
    const double held = has_checkpoints && !rules.keeps(stones) ? 0 : quota;
    return std::max(0.0, frontiers(stones) - held) * rates.spill / SolvedTier::kBytesPerPoint;
  };
  Space space{.table =
                  1000 + 0.3 * rules.cells * static_cast<double>(rules.group.members().size())};
  for (int stones = rules.cells; stones >= 0; --stones) {
    // Empty frontiers compress to almost nothing.
    if (rules.keeps(stones)) {
      space.table += rules.blocks[stones] * (std::min(kDiskPerBlock, (1 + points[stones]) / 4) +
                                             rates.table * points[stones]);
    }
    space.disk = std::max(space.disk, space.table + spill_file(stones) + spill_file(stones + 1));
    const double held = std::min(quota, frontiers(stones)) + std::min(quota, frontiers(stones + 1));
    space.memory = std::max(space.memory, kProgram + tools_for(rules, stones) + held);
  }
  return space;
}

/// It is the job's own demand, and so has no range.
Estimate least_memory(const LineRules& rules, const MemoryBudget& budget) {
  const double bytes = static_cast<double>(budget.limit() - budget.room()) + working_memory(rules);
  return {bytes, bytes, bytes};
}

std::vector<double> scaled(std::vector<double> points, double factor, double more = 0) {
  for (double& mean : points) mean = mean * factor + more;
  return points;
}

}  // namespace

double typical_work(const LineRules& rules, int stones) {
  const auto points = [](int k) { return std::pow(1.4, k); };
  return rules.blocks[stones] * block_work(rules, stones, points(stones), points(stones + 1));
}

std::size_t tier_quota(const LineRules& rules, const MemoryBudget& budget, std::size_t reserve) {
  return (budget.room() -
          std::min(budget.room(), static_cast<std::size_t>(working_memory(rules)) + reserve)) /
         2;
}

Forecast worst_case(const LineRules& rules, const MemoryBudget& budget) {
  std::vector<double> points(rules.cells + 2);
  // Sperner's theorem: no frontier is longer than the middle layer of its block.
  for (int stones = 0; stones <= rules.cells; ++stones)
    points[stones] = 2 * binomial(stones, stones / 2);
  const Space most = space_for(rules, points, {.table = 1, .spill = 2.25}, /*has_checkpoints=*/true,
                               static_cast<double>(tier_quota(rules, budget, 0)));
  return {.memory = {.high = most.memory},
          .least_memory = least_memory(rules, budget),
          .disk = {.high = most.disk},
          .table = {.high = most.table}};
}

Forecast forecast(const LineRules& rules, const Kernel& kernel, MemoryBudget& budget,
                  const JobControl& control, std::optional<double> interval) {
  constexpr double kSpillPerPoint = 1.17;
  // With few lines, many blocks are alike, and zstd finds that.
  const double disk_per_point =
      0.7 * std::clamp(static_cast<double>(rules.lines.size()) / rules.cells, 0.1, 1.0);
  const std::vector<double> points = sampled_points(rules, control);
  double work = 0;
  for (int stones = 0; stones <= rules.cells; ++stones) {
    work += rules.blocks[stones] * block_work(rules, stones, points[stones], points[stones + 1]);
  }
  // Whether it lasts until a checkpoint is judged by a typical processor, and not by the clock.
  constexpr double kTypicalSecondsPerUnit = 5e-10;
  const bool saves = interval && work * kTypicalSecondsPerUnit / thread_count() > *interval;
  const auto quota = static_cast<double>(tier_quota(rules, budget, 0));
  const Space expected = space_for(rules, points, {disk_per_point, kSpillPerPoint}, saves, quota);
  // The sample errs by tens of percent. How well the table compresses is far less sure.
  const Space low = space_for(rules, scaled(points, 0.6), {disk_per_point / 4, kSpillPerPoint},
                              /*has_checkpoints=*/false, quota);
  const std::vector<double> most_points = scaled(points, 1.4, 2);
  const DiskRates most_rates{.table = 1, .spill = 1.5};
  const Space high = space_for(rules, most_points, most_rates, interval.has_value(), quota);
  // Less memory may be free when the job runs; and while one checkpoint replaces another, the
  // files of both are there.
  const double most_disk =
      interval ? 1.5 * space_for(rules, most_points, most_rates, /*has_checkpoints=*/true, 0).disk
               : high.disk;

  // A table's list of blocks can compress to almost nothing, but its points far less.
  const double without_points =
      space_for(rules, scaled(points, 0), {}, /*has_checkpoints=*/false, quota).table;
  const double least_table = 0.1 * without_points + 0.25 * (low.table - without_points);

  constexpr double kSecondsToStart = 0.005;
  const Estimate least = least_memory(rules, budget);
  const auto limit = static_cast<double>(budget.limit());
  const Estimate memory{std::min(limit, 0.8 * low.memory), std::min(limit, expected.memory),
                        std::min(limit, high.memory + least.high)};
  return {.memory = least.low > limit ? least : memory,
          .least_memory = least,
          .disk = {low.disk - low.table + least_table, expected.disk, most_disk},
          .table = {least_table, expected.table, high.table},
          .seconds = kSecondsToStart + work * seconds_per_unit(kernel, budget) / thread_count()};
}

}  // namespace posdb::frontier
