#pragma once

#include <span>
#include <string>

#include "generator/games/registry.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"
#include "solver/value/region.h"

namespace posdb::value {

/// The rule of a family that is played on any graph. Throws InputError, listing those families.
Exclusion exclusion_named(std::string_view rules, const Registry& registry = built_in_games());

struct SweepOptions {
  Exclusion exclusion;
  bool misere = false;
  bool with_value = false;
};

/// One graph of a stream, and what became of it.
struct SweptGraph {
  std::string text;  ///< graph6 or sparse6.
  Outcome outcome = Outcome::Illegal;
  std::string value;
  std::string error;  ///< Why it has no outcome, if it has none.
  std::string warning;
};

/// Solves the empty position on each graph, on all threads.
void sweep(std::span<SweptGraph> graphs, const SweepOptions& options, MemoryBudget& budget,
           const JobControl& control);

}  // namespace posdb::value
