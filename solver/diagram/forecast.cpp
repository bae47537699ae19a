#include "solver/diagram/forecast.h"

#include <chrono>
#include <cmath>
#include <utility>

#include "solver/diagram/growth.h"
#include "solver/diagram/solve/endings.h"
#include "solver/diagram/solve/retrograde.h"
#include "solver/runtime/resources.h"

namespace posdb::diagram {

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kTrialMemory = std::size_t{1} << 30;

/// What to fix the first levels' sites at. A game with no goal is the same on a smaller board, so
/// its sites stay empty. In the others those would be walls, which can leave nothing to play for,
/// so they get stones as far as the game goes on.
Position with_stones(const Game& game, Position position, std::span<const Level> levels) {
  if (game.kind() != SiteKind::Cell || game.structure().last_move_wins) return position;
  for (const Level& level : levels) {
    for (const State stone : {kLeft, kRight}) {
      Position next = position;
      next[level.sites.back()] = mirrored(SiteKind::Cell, stone);
      next[level.sites.front()] = stone;
      if (!game.rules().legal(next) || game.rules().ending(next)) continue;
      position = next;
      break;
    }
  }
  return position;
}

/// Ever larger solves of the end of one site order.
class Series {
 public:
  Series(const PlannedJob& job, std::size_t memory, const JobControl& control)
      : game_(job.game),
        header_(job.header),
        memory_(memory),
        control_(control),
        order_(site_order_from(game_, header_.root)),
        levels_(levels_of(game_, order_)),
        has_ladders_(std::ranges::any_of(levels_, &Level::is_ladder)),
        growth_(game_.structure().has_gravity, has_ladders_) {
    for (std::size_t level = levels_.size(); level-- > 0;)
      sizes_.push_back(sizes_.back() + std::log2(levels_[level].states));
  }

  /// Runs one more. Returns false if it would take too many steps, or there is no need.
  bool extend() {
    constexpr double kFirstSize = 16;
    constexpr double kDoublings = 1.5;  // Of the steps, from one trial to the next.
    const double size =
        growth_.trials() == 0
            ? kFirstSize
            : last().size + std::min(last().size / 2, kDoublings / growth_.slope(&Trial::steps));
    const std::size_t within = std::ranges::upper_bound(sizes_, size) - sizes_.begin() - 1;
    const std::size_t open = std::min(levels_.size(), std::max(open_ + 1, within));
    if (growth_.trials() > 0 &&
        (open == open_ || !last().finished ||
         (growth_.trials() > 2 && growth_.at(sizes_[open], &Trial::steps) > kMostSteps)))
      return false;
    growth_.add(solve(open_ = open));
    return true;
  }

  const Trial& last() const { return growth_.last(); }
  Estimate whole(double Trial::*cost) const { return growth_.estimate(sizes_.back(), cost); }
  Estimate records() const {
    // Three heaps have every value and every pair of values, so more of their size add little.
    constexpr std::size_t kEnoughHeaps = 3;
    const auto open = std::span(levels_).last(open_);
    double most = 0;
    for (const Level& level : levels_) most = std::max(most, static_cast<double>(level.states));
    const auto large = std::ranges::count_if(
        open, [&](const Level& level) { return static_cast<double>(level.states) >= 0.75 * most; });
    if (!has_ladders_ || std::cmp_less(large, kEnoughHeaps) || !last().finished)
      return whole(&Trial::bytes);
    const double bytes = std::exp2(last().bytes);
    const double more = levels() / static_cast<double>(open_);
    return {bytes, bytes * std::pow(more, 2.5), bytes * std::pow(more, 4)};
  }
  double levels() const { return static_cast<double>(levels_.size()); }
  /// Whether the last trial was cut short by less memory than a trial may take.
  bool is_cramped() const { return is_cramped_; }

 private:
  static constexpr double kMostSteps = 25;  ///< As in Trial. One that surprises gets a little more.

  Trial solve(std::size_t open) {
    const auto fixed = std::span(levels_).first(levels_.size() - open);
    SiteOrder order = order_;
    for (const Level& level : fixed) order.drop_first(level.sites.size());
    const Position root = with_stones(game_, header_.root, fixed);
    Trial trial{.size = sizes_[open]};
    JobControl control(control_, Clock::time_point::max());
    run_job({1, memory_}, [&](MemoryBudget& budget, JobControl& /*unwatched*/) {
      const Clock::time_point began = Clock::now();
      Storage storage(game_, order, header_.has_depth, budget, control);
      WorkerPool pool(storage);
      const auto pause = [&](Worker& /*worker*/) {
        if (storage.misses() > std::exp2(kMostSteps + 1.5)) control.stop();
      };
      std::size_t bytes = 0;
      try {
        Retrograde(storage, pause)
            .solve(pool.leader(), options_from_endings(game_, root, pool.leader()));
      } catch (const Stopped&) {
        control_.check();
        trial.finished = false;
      } catch (const OutOfMemory&) {
        trial.finished = false;
        is_cramped_ = budget.limit() < kTrialMemory;
        bytes = budget.limit() / 2;
      }
      pool.leader().report_misses();
      trial.steps = std::log2(storage.misses() + 1);
      trial.bytes = std::log2(std::max(bytes, storage.record_bytes()) + 1);
      trial.seconds_per_step =
          std::chrono::duration<double>(Clock::now() - began).count() / (storage.misses() + 1);
    });
    return trial;
  }

  const Game& game_;
  const Header& header_;
  std::size_t memory_;
  const JobControl& control_;
  SiteOrder order_;
  Levels levels_;
  bool has_ladders_;
  std::vector<double> sizes_ = {0};  ///< By the number of levels that are open.
  std::size_t open_ = 0;
  Growth growth_;
  bool is_cramped_ = false;
};

/// The constants were fitted to the jobs of tests/tools/cli/test_forecast.py.
Forecast costs_of(const PlannedJob& job, const Series& series) {
  constexpr double kProgram = 10e6;
  constexpr double kPerThread = 8e6;
  constexpr double kSerialShare = 0.005;
  constexpr double kPaceOfALargeJob = 0.7;  // Its batches are fuller than a trial's.
  const Estimate records = series.records();
  const Estimate steps = series.whole(&Trial::steps);

  // At the low end the caches have shrunk to nothing. At the high end the sets have just grown, the
  // caches have borrowed, and each level has its buffers and its counts.
  const Estimate memory{
      .low = kProgram / 2 + records.low,
      .expected = kProgram + std::min(records.expected, kPerThread * job.threads) +
                  records.expected + Storage::cache_allowance(records.expected, steps.expected),
      .high = 2 * kProgram + kPerThread * job.threads + 1.3 * records.high +
              Storage::cache_allowance(records.high, 4 * steps.high) +
              2e3 * series.levels() * series.levels()};

  // Most records are maxima on the way to an answer, which the table does not keep.
  const Estimate table{100, 0.06 * records.expected, 64e3 + 0.2 * records.high};
  Estimate disk = table;
  if (job.has_checkpoints) {
    // A checkpoint has the records without their index. A small job may end before one is due.
    const bool is_sure_to_save = steps.low / job.threads > 0x1p26;
    disk = {table.low + (is_sure_to_save ? records.low / 4 : 0),
            std::max(table.expected, 0.8 * records.expected), table.high + 16e6 + records.high};
  }
  return {memory, memory, disk, table,
          steps.expected * kPaceOfALargeJob * series.last().seconds_per_step *
              (kSerialShare + 1.0 / job.threads)};
}

}  // namespace

Forecast forecast(const PlannedJob& job, const JobControl& control) {
  Series series(job, kTrialMemory, control);
  while (series.extend()) {
    if (series.is_cramped())
      throw OutOfMemory("out of memory: this forecast needs 1 GB for its trials; free that much");
  }
  return costs_of(job, series);
}

Forecast forecast_against(const PlannedJob& job, std::size_t memory, double disk,
                          const JobControl& control) {
  constexpr double kLeastStepsToJudge = 0x1p20;  // A tenth of a second.
  constexpr double kMostShareOfTheJob = 1.0 / 64;
  Series series(job, std::min(memory, kTrialMemory), control);
  while (series.extend()) {
    Forecast needs = costs_of(job, series);
    const auto share_taken = [&](double Estimate::*end) {
      return std::max(needs.memory.*end / static_cast<double>(memory), needs.disk.*end / disk);
    };
    if (share_taken(&Estimate::high) <= 1) break;
    const double steps = std::exp2(series.last().steps);
    if (steps < kLeastStepsToJudge) continue;
    if (share_taken(&Estimate::low) > 1) break;
    // A job that will probably fit is not to wait long to hear that it will. So near the end, no
    // measured job was eight times what was expected.
    if (share_taken(&Estimate::expected) < 0.5 &&
        steps > kMostShareOfTheJob * series.whole(&Trial::steps).expected) {
      for (Estimate* bytes : {&needs.memory, &needs.least_memory, &needs.disk, &needs.table})
        bytes->high = std::min(bytes->high, 8 * bytes->expected);
      return needs;
    }
  }
  return costs_of(job, series);
}

}  // namespace posdb::diagram
