#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "generator/game/game.h"

namespace posdb {

struct TreeOptions {
  /// Who starts, in alternate play. With no one, every position has both sides' moves.
  std::optional<Side> first = Side::Left;
  std::optional<int> levels;  ///< The most moves from the root.
  bool merge = false;         ///< Whether one move stands for all that are symmetric to it.

  bool has_turn(Side mover, int level) const {
    return !first || (mover == first) == (level % 2 == 0);
  }
};

struct GameTree {
  struct Branch {
    Side mover;
    Move move;
    int copies;  ///< The moves that it stands for.
    std::size_t node;
  };
  struct Node {
    Position position;
    int level = 0;
    bool cut_short = false;  ///< It has moves, past the last level.
    bool repeats = false;    ///< It came earlier on its line, with the same side to move.
    std::vector<Branch> branches;
  };

  TreeOptions options;
  std::vector<Node> nodes;  ///< The root first; a node comes before its children.
};

inline constexpr std::size_t kMaxTreeNodes = 3000;

/// Throws InputError as soon as it has more than kMaxTreeNodes nodes. It calls `poll` often, which
/// may throw to stop it.
GameTree grow_tree(const Game& game, const Position& root, const TreeOptions& options,
                   const std::function<void()>& poll);

}  // namespace posdb
