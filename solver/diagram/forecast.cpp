#include "solver/diagram/forecast.h"

#include <chrono>
#include <cmath>

#include "solver/diagram/solve/retrograde.h"
#include "solver/diagram/solve/rules.h"
#include "solver/runtime/machine.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/resources.h"

namespace posdb::diagram {

namespace {

using Clock = std::chrono::steady_clock;

/// The logarithms of a solve's costs are close to linear in that of its arrangements.
struct Trial {
  double size;                  ///< log2 of the arrangements.
  double steps;                 ///< log2 of the maxima that were worked out.
  double bytes;                 ///< log2 of the bytes of the records.
  double seconds_per_step = 0;  ///< On one thread.
  bool finished = true;
};

/// What to fix the first levels' sites at. A game with no goal is the same on a smaller board, so
/// its sites stay empty. In the others those would be walls, which can leave nothing to play for,
/// so they get stones as far as the game goes on.
Position with_stones(const Game& game, Position position, std::span<const Level> levels) {
  if (game.kind() != SiteKind::Cell || game.last_move_wins()) return position;
  for (const Level& level : levels) {
    for (const State stone : {kLeft, kRight}) {
      Position next = position;
      next[level.sites.back()] = mirrored(SiteKind::Cell, stone);
      next[level.sites.front()] = stone;
      const Bitboards boards = game.encoder().encode(next);
      if (!game.legal(boards) || game.ending(boards)) continue;
      position = next;
      break;
    }
  }
  return position;
}

/// Ever larger solves of the end of one site order.
class Series {
 public:
  Series(const Game& game, const Header& header, int threads, std::size_t memory,
         const JobControl& control)
      : game_(game),
        header_(header),
        threads_(std::min(threads, Machine().threads())),
        memory_(memory),
        control_(control),
        order_(site_order_from(game, header.root)),
        levels_(levels_of(game, order_)) {
    for (std::size_t level = levels_.size(); level-- > 0;)
      sizes_.push_back(sizes_.back() + std::log2(levels_[level].states));
  }

  /// Runs one more. Returns false if there is no time for it, or no need.
  bool extend() {
    constexpr double kFirstSize = 16;
    constexpr double kMostSteps = 25;
    constexpr double kGrowth = 1.5;
    const double size =
        trials_.empty() ? kFirstSize
                        : last().size + std::min(last().size / 2, kGrowth / slope(&Trial::steps));
    const std::size_t within = std::ranges::upper_bound(sizes_, size) - sizes_.begin() - 1;
    const std::size_t open = std::min(levels_.size(), std::max(open_ + 1, within));
    if (!trials_.empty() && (open == open_ || !last().finished ||
                             (trials_.size() > 2 && at(sizes_[open], &Trial::steps) > kMostSteps)))
      return false;
    Trial trial = solve(open_ = open);
    if (!trial.finished && !trials_.empty()) {  // It gives only lower bounds.
      trial.steps = std::max(trial.steps, at(trial.size, &Trial::steps));
      trial.bytes = std::max(trial.bytes, at(trial.size, &Trial::bytes));
    }
    trials_.push_back(trial);
    return true;
  }

  const Trial& last() const { return trials_.back(); }
  /// Whether the trials are past the sizes at which fixed costs hide the growth.
  bool shows_growth() const {
    return last().steps > 16 ||
           (trials_.size() > 1 && last().size > std::min(32.0, sizes_.back() / 2));
  }
  /// The whole job's cost, if the logarithm grows so many times as fast as it has.
  double whole(double Trial::*cost, double haste = 1) const {
    constexpr double kMost = 900;  // A double has no room for much more.
    return std::exp2(
        std::min(kMost, at(last().size + haste * (sizes_.back() - last().size), cost)));
  }

 private:
  /// Over the last nine doublings of the steps: fewer are erratic, and with more it lags behind.
  double slope(double Trial::*cost) const {
    const Trial* from = &trials_.front();
    for (const Trial& trial : trials_) from = trial.steps < last().steps - 9 ? &trial : from;
    // Under gravity, part of a column costs nearly as much as the whole, so the trials grow faster
    // than the boards do. The bound was measured on Connect Four 6x5 and 6x6.
    const double steepest = game_.has_gravity() ? 0.5 : INFINITY;
    return std::clamp((last().*cost - from->*cost) / std::max(1.0, last().size - from->size), 1e-3,
                      steepest);
  }
  double at(double size, double Trial::*cost) const {
    return last().*cost + slope(cost) * (size - last().size);
  }

  Trial solve(std::size_t open) const {
    const auto fixed = std::span(levels_).first(levels_.size() - open);
    SiteOrder order = order_;
    for (const Level& level : fixed) order.drop_first(level.sites.size());
    const Position root = with_stones(game_, header_.root, fixed);
    Trial trial{.size = sizes_[open]};
    JobControl control(control_, deadline_);
    run_job({threads_, memory_}, [&](MemoryBudget& budget, JobControl& /*unwatched*/) {
      const Clock::time_point began = Clock::now();
      Storage storage(game_, order, header_.has_depth, budget, control);
      Crew crew(storage);
      try {
        Retrograde(storage, [](Worker& /*worker*/) {
        }).solve(crew.leader(), options_from_endings(game_, root, crew.leader()));
      } catch (const Error&) {  // Out of time or of memory.
        control_.check();
        trial.finished = false;
      }
      crew.leader().report_misses();
      trial.steps = std::log2(storage.misses() + 1);
      trial.bytes = std::log2(storage.record_bytes() + 1);
      trial.seconds_per_step = std::chrono::duration<double>(Clock::now() - began).count() *
                               threads_ / (storage.misses() + 1);
    });
    return trial;
  }

  const Game& game_;
  const Header& header_;
  int threads_;
  std::size_t memory_;
  const JobControl& control_;
  SiteOrder order_;
  Levels levels_;
  Clock::time_point deadline_ = Clock::now() + std::chrono::seconds(8);
  std::vector<double> sizes_ = {0};  ///< By the number of levels that are open.
  std::size_t open_ = 0;
  std::vector<Trial> trials_;
};

}  // namespace

std::optional<Forecast> forecast(const Game& game, const Header& header, int threads,
                                 std::size_t memory, const JobControl& control,
                                 double unless_below) {
  constexpr double kMostHaste = 1.7;  // Growth quickens as the open part of a board gets wider.
  Series series(game, header, threads, memory, control);
  while (series.extend()) {
    if (series.shows_growth() && series.whole(&Trial::bytes, kMostHaste) < unless_below)
      return std::nullopt;
  }
  // Measured on Hex and Col.
  constexpr double kProgram = 10e6;
  constexpr double kPerThread = 8e6;
  constexpr double kDiskPerByte = 0.8;  // The checkpoint has the records without their index.
  constexpr double kSerialShare = 0.005;
  constexpr double kPaceOfALargeJob = 0.7;  // Its batches are fuller than a trial's.
  const double records = series.whole(&Trial::bytes);
  const double steps = series.whole(&Trial::steps);
  const double fixed = kProgram + std::min(records, kPerThread * threads);
  return Forecast{.memory = fixed + records + Storage::cache_allowance(records, steps),
                  .disk = kDiskPerByte * records,
                  .seconds = steps * kPaceOfALargeJob * series.last().seconds_per_step *
                             (kSerialShare + 1.0 / threads),
                  .least_memory = fixed + records / (1 - Storage::kLeastCacheShare)};
}

}  // namespace posdb::diagram
