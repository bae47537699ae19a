#include "generator/games/symmetry_key.h"

#include <algorithm>

#include "generator/games/registry.h"
#include "generator/symmetry/canonical.h"

namespace posdb {

std::vector<int> symmetry_key(const Game& game, const Position& position) {
  const Argument kind = family(game.spec().rules).argument;
  std::vector<int> key(position.begin(), position.end());
  if (kind == Argument::Heaps) {
    std::ranges::sort(key);
    return key;
  }
  if (kind == Argument::Board) return std::min(key, {key.rbegin(), key.rend()});  // A half turn.

  // A winning line is a further vertex, joined to its cells.
  const auto& groups = game.spec().groups;
  Graph graph = kind == Argument::Graph ? Graph::joining(game.sites(), groups)
                                        : Graph(game.sites() + static_cast<int>(groups.size()));
  for (int line = game.sites(); line < graph.size(); ++line) {
    for (const int cell : groups[line - game.sites()]) graph.add_edge(line, cell);
  }
  std::vector<std::uint64_t> colours(position.begin(), position.end());
  colours.resize(graph.size(), kRight + 1);
  const std::vector<int> order = canonical_order(graph, colours);
  key.clear();
  for (const int v : order) key.push_back(static_cast<int>(colours[v]));
  for (const auto& edge : renumbered(graph, order).edges())
    key.insert(key.end(), edge.begin(), edge.end());
  return key;
}

}  // namespace posdb
