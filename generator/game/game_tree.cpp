#include "generator/game/game_tree.h"

#include <fmt/format.h>

#include <map>

#include "generator/game/explanation.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// They lead to no nodes yet.
std::vector<GameTree::Branch> branches_of(const Game& game, const GameTree::Node& node,
                                          const TreeOptions& options,
                                          const std::function<void()>& poll) {
  const bool merges = options.merge && node.level != options.levels;
  std::vector<GameTree::Branch> found;
  for (const Side mover : kSides) {
    if (!options.has_turn(mover, node.level)) continue;
    std::map<std::vector<int>, std::size_t> alike;
    for (const Move& move : game.rules().moves(node.position, mover)) {
      std::size_t place = found.size();
      if (merges) {
        poll();
        place = alike.try_emplace(game.structure().symmetry_key(after(node.position, move)), place)
                    .first->second;
      }
      if (place == found.size()) found.push_back({mover, move, 0, 0});
      ++found[place].copies;
    }
  }
  return found;
}

/// Whether a node's position came earlier on its line, with the same side to move.
bool recurs(const GameTree& tree, const std::vector<std::size_t>& parents, std::size_t node) {
  const GameTree::Node& last = tree.nodes[node];
  while (node != 0) {
    node = parents[node];
    const GameTree::Node& earlier = tree.nodes[node];
    if (earlier.position == last.position &&
        (!tree.options.first || (last.level - earlier.level) % 2 == 0))
      return true;
  }
  return false;
}

}  // namespace

GameTree grow_tree(const Game& game, const Position& root, const TreeOptions& options,
                   const std::function<void()>& poll) {
  if (!game.rules().legal(root))
    throw InputError("an illegal position has no game tree: " + broken_rule(game, root).words);
  GameTree tree{options, {{.position = root}}};
  std::vector<std::size_t> parents = {0};
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    poll();
    tree.nodes[i].repeats = game.structure().can_repeat && recurs(tree, parents, i);
    if (tree.nodes[i].repeats) continue;
    std::vector<GameTree::Branch> branches = branches_of(game, tree.nodes[i], options, poll);
    if (tree.nodes[i].level == options.levels) {
      tree.nodes[i].cut_short = !branches.empty();
      continue;
    }
    if (tree.nodes.size() + branches.size() > kMaxTreeNodes) {
      throw InputError(
          fmt::format("the tree has over {} nodes, which is more than can be drawn; try `levels`, "
                      "`merge` or a later position",
                      kMaxTreeNodes));
    }
    for (GameTree::Branch& branch : branches) {
      branch.node = tree.nodes.size();
      parents.push_back(i);
      tree.nodes.push_back({.position = after(tree.nodes[i].position, branch.move),
                            .level = tree.nodes[i].level + 1});
    }
    tree.nodes[i].branches = std::move(branches);
  }
  return tree;
}

}  // namespace posdb
