#include "generator/rules/game_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "generator/encoding/count.h"
#include "posdb/error.h"

namespace posdb {
namespace {

class TreeGrower {
 public:
  TreeGrower(const Game& game, const TreeOptions& options) : game_(game), options_(options) {}

  bool gave_up() const {
    return effort_ > (options_.merge ? kMostEffort / 20 : kMostEffort) && seen_ > kMaxTreeNodes;
  }

  /// Counts the nodes without making them. Once it gives up, the count is a lower bound.
  Count size(const Position& position, int level) {
    ++seen_;
    const std::pair key(position, options_.levels ? level : level % 2);
    if (const auto known = sizes_.find(key); known != sizes_.end()) return known->second;
    Count total = 1;
    if (level == options_.levels || gave_up()) return total;
    const auto options = branches(position, level);
    for (const auto& branch : options) total += size(after(position, branch.move), level + 1);
    return sizes_[key] = total;
  }

  GameTree grow(const Position& root) {
    GameTree tree{options_, {{.position = root}}};
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
      GameTree::Node node = tree.nodes[i];
      node.branches = branches(node.position, node.level);
      if (node.level == options_.levels) node.cut_short = !std::exchange(node.branches, {}).empty();
      for (auto& branch : node.branches) {
        branch.node = tree.nodes.size();
        tree.nodes.push_back(
            {.position = after(node.position, branch.move), .level = node.level + 1});
      }
      tree.nodes[i] = std::move(node);
    }
    return tree;
  }

 private:
  static constexpr std::size_t kMostEffort = 400'000;

  std::vector<GameTree::Branch> branches(const Position& position, int level) {
    std::vector<GameTree::Branch> found;
    for (const Side mover : kSides) {
      if (!options_.has_turn(mover, level)) continue;
      std::map<std::vector<int>, std::size_t> alike;
      for (const Move move : game_.moves(game_.encoder().encode(position), mover)) {
        ++effort_;
        const std::size_t place =
            options_.merge
                ? alike.try_emplace(game_.symmetry_key(after(position, move)), found.size())
                      .first->second
                : found.size();
        if (place == found.size()) found.push_back({mover, move, 0, 0});
        ++found[place].copies;
      }
    }
    return found;
  }

  const Game& game_;
  TreeOptions options_;
  std::map<std::pair<Position, int>, Count> sizes_;
  std::size_t effort_ = 0;
  std::size_t seen_ = 0;
};

}  // namespace

GameTree grow_tree(const Game& game, const Position& root, const TreeOptions& options) {
  if (!game.legal(game.encoder().encode(root)))
    throw InputError("an illegal position has no game tree");
  TreeGrower grower(game, options);
  if (const Count size = grower.size(root, 0); size > kMaxTreeNodes) {
    throw InputError(
        fmt::format("the tree has {}{} nodes, and at most {} can be drawn; try `levels`, `merge` "
                    "or a later position",
                    grower.gave_up() ? "at least " : "", size.str(), kMaxTreeNodes));
  }
  return grower.grow(root);
}

}  // namespace posdb
