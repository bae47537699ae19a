#pragma once

#include <functional>

#include "solver/runtime/resources.h"
#include "solver/sequence/period.h"
#include "solver/value/graph_sweep.h"

namespace posdb::sequence {

struct RangeOptions {
  GameOptions game;
  bool with_value = false;
  bool with_period = false;  ///< For a family with just one range.
};

/// What is known of a period: of the values if they are asked for or are nimbers, and otherwise of
/// the classes.
struct Periodicity {
  std::optional<Period> period;
  std::optional<int> proved_by;  ///< The last term that a proof needs, if there can be one.
  bool is_proved = false;
};

/// Solves the start of each game in turn, each on all threads, and tells `report` of it. Throws
/// InputError, before any of that, if the last game is refused.
Periodicity sweep(const GameRange& family, const RangeOptions& options, const Resources& resources,
                  const std::function<void(const value::Swept&)>& report);

}  // namespace posdb::sequence
