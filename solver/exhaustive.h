#pragma once

#include <memory>

#include "generator/game/oracle.h"
#include "solver/generate.h"

// The methods that go through all that follows a position, and then answer at once. They may throw
// Stopped or OutOfMemory.

namespace posdb {

/// Whether some engine takes a job.
bool has_engine(const Game& game, const JobOptions& job);
/// The forecast for a job that has `from`; infinity if no engine takes it.
double seconds_by_table(const Game& game, const JobOptions& job);

/// A table in memory, which holds at least what follows `root`.
std::unique_ptr<const Oracle> solve_by_table(const Game& game, const Position& root,
                                             const JobOptions& job);

/// The classes of `root` and of its options.
std::unique_ptr<const Oracle> solve_by_values(const GamePtr& game, const Position& root,
                                              const Resources& resources);

/// Neither is always the quicker, so both run until one finishes: side by side, or on one thread in
/// turns.
std::unique_ptr<const Oracle> solve_by_values_or_table(const GamePtr& game, const Position& root,
                                                       const Resources& resources);

}  // namespace posdb
