#pragma once

#include <optional>
#include <vector>

#include "solver/search/proof/node.h"

namespace posdb::search {

/// What Dfpn asks of a kind of game, with the answers for one that learns nothing from a proof. A
/// domain adds these, and may hide the rest:
///
///     Node root(question)
///     optional<bool> examine(state, notes)   whether the mover succeeds; or else it takes notes
///     void list(state, notes, moves)         the moves that may succeed, the likeliest first
///     Branch play(state, move)
template <class Boards>
struct PlainDomain {
  using Node = search::Node<Boards>;
  using Choice = int;  ///< A move. By default it is the cell that gets the mover's stone.
  struct Notes {};
  struct Branch {
    Node state;
  };

  /// Whether `examine` takes far longer than a look in the table.
  static constexpr bool kIsSlow = false;
  /// Whether a move on which another thread is at work is left out of the count for `focus`.
  static constexpr bool kWidensForThreads = false;

  static Move move_of(const Node& node, int cell) { return {cell, stone(node.mover)}; }
  /// How many of a position's moves to weigh at a time.
  static std::size_t focus(std::size_t moves) { return moves; }
  /// Told that a move succeeds, with the notes on the position after it.
  static void succeed(Notes& /*notes*/, const auto& /*branch*/, const Notes& /*next*/) {}
  /// Told that it fails, which may show that others do.
  static void refute(Notes& /*notes*/, const auto& /*branch*/, const Notes& /*next*/) {}
  /// Whether a move is not one of those others.
  static bool is_open(const Notes& /*notes*/, const auto& /*move*/) { return true; }
};

}  // namespace posdb::search
