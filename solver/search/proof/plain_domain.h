#pragma once

#include <optional>
#include <vector>

#include "solver/search/proof/state.h"

namespace posdb::search {

/// What Dfpn asks of a kind of game, with the answers for one that learns nothing from a proof. A
/// domain adds these, and may hide the rest:
///
///     State root(question)
///     optional<bool> examine(state, notes)   whether the mover succeeds; or else it takes notes
///     void list(state, notes, moves)         the moves that may succeed, the likeliest first
///     Branch play(state, move)
template <std::size_t Words>
struct PlainDomain {
  using State = search::State<Words>;
  struct Notes {};
  struct Branch {
    State state;
  };

  /// Whether `examine` takes far longer than a look in the table.
  static constexpr bool kIsSlow = false;

  /// How many of a position's moves to weigh at a time.
  static std::size_t focus(std::size_t moves) { return moves; }
  /// Told that a move succeeds, with the notes on the position after it.
  static void succeed(Notes& /*notes*/, const Branch& /*branch*/, const Notes& /*next*/) {}
  /// Told that it fails, which may show that others do.
  static void refute(Notes& /*notes*/, const Branch& /*branch*/, const Notes& /*next*/) {}
  /// Whether a move is not one of those others.
  static bool is_open(const Notes& /*notes*/, Move /*move*/) { return true; }
};

}  // namespace posdb::search
