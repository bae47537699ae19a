#pragma once

#include "solver/value/evaluator.h"

namespace posdb::value {

/// For any game that the last move wins. A position is the sum of its regions, and a region's value
/// follows from those of its options. All but `barred` must outlive it.
std::unique_ptr<Evaluator> make_region_evaluator(const Rules& rules, const Barred& barred,
                                                 Values& values, MemoryBudget& budget,
                                                 const JobControl& control);

}  // namespace posdb::value
