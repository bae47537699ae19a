#pragma once

#include <vector>

#include "solver/diagram/solve/journal.h"

namespace posdb::diagram {

/// Where the engine's parallelism comes from.
///
/// The recursion of Retrograde is a chain: each subgame waits for the one before. So the first
/// levels are not left to it. Every way of filling them, a prefix, has a subgame here, and prefixes
/// fall into tiers by how many moves can still be made in them. A tier needs only earlier tiers, so
/// its thousands of subgames are independent. Below the prefix, the steps are those the recursion
/// would take.
///
/// The subgames change only at the end of a round. So they and the round's number are the whole
/// state, for a checkpoint or for the garbage collector.
class PrefixTiers {
 public:
  PrefixTiers(Crew& crew, Journal& journal);

  /// Spreads the root subgame over the prefixes.
  void start(Scores root);
  void resume(const DiagramProgress& saved);

  /// Runs the remaining rounds, and returns the solution of the root subgame. Before it throws
  /// Stopped or OutOfMemory, it saves a checkpoint.
  Scores solve();

 private:
  using Prefix = std::uint32_t;

  /// Offers a tier one move on one level; or with no level, solves the tier's subgames.
  struct Round {
    std::span<const Prefix> tier;
    std::optional<std::size_t> level;
    std::size_t move;
    double work;  ///< A guess.
  };

  std::size_t depth() const { return strides_.size() - 1; }
  void plan_rounds();
  void offer_move(std::span<const Prefix> tier, std::size_t level, std::size_t move);
  void solve_subgames(std::span<const Prefix> tier);
  Scores gather();
  void make_room_until(const std::function<void()>& step);
  void save() { journal_.save(round_, subgames_.span()); }

  Crew& crew_;
  Journal& journal_;
  const Levels& levels_;
  std::vector<std::size_t>
      strides_;  ///< A prefix is a mixed-radix number; the first level is lowest.
  Buffer<Scores> subgames_;
  Buffer<Prefix> by_tier_;
  std::vector<Round> rounds_;
  std::size_t round_ = 0;
};

}  // namespace posdb::diagram
