#pragma once

#include <optional>

#include "solver/frontier/block_solver.h"
#include "solver/job/forecast.h"
#include "solver/runtime/job_control.h"

namespace posdb::frontier {

/// From a random sample of the game's frontiers, and a short trial of this machine's speed. It
/// takes up to a second or two. To be called inside `with_threads`. `interval` is the least seconds
/// between checkpoints, if there are any.
Forecast forecast(const LineRules& rules, const Kernel& kernel, MemoryBudget& budget,
                  const JobControl& control, std::optional<double> interval);

/// Memory and disk that no game of this size exceeds. It takes no time.
Forecast worst_case(const LineRules& rules, const MemoryBudget& budget);

/// What a budget leaves for each of two tiers' frontiers, after the rest of a sweep and a reserve.
std::size_t tier_quota(const LineRules& rules, const MemoryBudget& budget, std::size_t reserve);

/// A tier's work in a typical game, relative to the other tiers.
double typical_work(const LineRules& rules, int stones);

}  // namespace posdb::frontier
