#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "generator/families/registry.h"
#include "generator/value/thermograph.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb::value {

inline constexpr std::string_view kGameChromatic = "game-chromatic";

struct SweepOptions {
  std::string rules;  ///< A game's name without its graph, such as "col" or "colouring:3"; or
                      ///< kGameChromatic.
  bool misere = false;
  bool with_value = false;
  const Registry* registry = &built_in_games();
  /// For "rules:FILE", what `rule_file_on_any_board` has read.
  std::optional<GameSpec> rule_file;
};

/// Throws InputError unless there can be such a sweep.
void check(const SweepOptions& options);

/// One graph of a stream or one game of a range, and what became of it.
struct Swept {
  /// Sets the outcome, the value and the heat.
  void set_value(Values& values, ValueId found);
  /// Runs `solve`, and keeps as the error whatever is the fault of this one alone.
  void attempt(const std::function<void()>& solve);

  std::string text;  ///< graph6 or sparse6, or the game's name.
  Outcome outcome = Outcome::Illegal;
  std::string value;
  Heat heat;  ///< If there is a value.
  bool is_done = false;
  std::optional<int> game_chromatic_number;  ///< In place of an outcome.
  std::string error;                         ///< Why it has no outcome, if it has none.
  std::string warning;
};

/// Solves the empty position on each graph, on all threads. If it throws Stopped, some are not
/// done.
void sweep(std::span<Swept> graphs, const SweepOptions& options, MemoryBudget& budget,
           const JobControl& control);

}  // namespace posdb::value
