#pragma once

#include <memory>

#include "generator/game/game.h"
#include "generator/value/values.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb::value {

/// The sites on which Left may not play, and Right. A vertex that is tinted for one side is barred
/// to the other, and one that is removed to both.
struct Barred {
  bool allows(Side side, const Move& move) const {
    return !sites[index(side)].intersects(move.sites());
  }
  bool operator==(const Barred&) const = default;

  std::array<CellSet, 2> sites;
};

/// A part of a position that no move in another can affect.
struct Component {
  CellSet sites;
  ValueId value;
};

/// Finds the values of one game's positions. It remembers what it finds, so it is not thread-safe.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  /// The position must be legal. May throw Stopped or OutOfMemory.
  virtual ValueId value(const Position& position) = 0;
  /// The regions whose values add up to that; or none, if it is not found by regions.
  virtual std::vector<Component> components(const Position& /*position*/) { return {}; }
  /// The value of the start of another game that has values, if that is seen to be this game on a
  /// part of its board, so that the same memo serves.
  virtual std::optional<ValueId> value_of_part(const Game& /*part*/) { return std::nullopt; }
};

/// Whether a game's positions are sums of their parts, so that they have values.
bool has_values(const Game& game);
/// For a game that has none.
std::string_view why_no_values(const Game& game);
/// Throws InputError, with the reason, unless the game has values.
void check_has_values(const Game& game);

/// Throws as that does. All but `barred` must outlive the evaluator.
std::unique_ptr<Evaluator> make_evaluator(const Game& game, Values& values, MemoryBudget& budget,
                                          const JobControl& control, const Barred& barred = {});

}  // namespace posdb::value
