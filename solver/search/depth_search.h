#pragma once

#include <memory>
#include <optional>

#include "generator/game/rules.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"
#include "solver/search/proof/record.h"

namespace posdb::search {

/// Finds how long a win takes, in any game, by asking for a win within one move, then three, and so
/// on. No cycle can mislead it, since each line has a limit. Not thread-safe.
class DepthSearch {
 public:
  DepthSearch() = default;
  DepthSearch(const DepthSearch&) = delete;
  DepthSearch& operator=(const DepthSearch&) = delete;
  virtual ~DepthSearch() = default;

  /// The winner is known. Nothing if it takes more than so many further nodes; asking again goes on
  /// from there. Throws Stopped.
  virtual std::optional<int> depth(const Position& position, Side mover, Side winner,
                                   std::uint64_t most_nodes, const JobControl& control) = 0;
  virtual std::uint64_t nodes() const = 0;
  // As in Prover.
  virtual void save(const TakeRecord& take) const = 0;
  virtual void load(ByteView record) = 0;
};

/// `needs_goal` says that a side can win only by reaching its own goal, as in normal play.
std::unique_ptr<DepthSearch> make_depth_search(const Rules& rules, bool needs_goal,
                                               MemoryBudget& budget);

}  // namespace posdb::search
