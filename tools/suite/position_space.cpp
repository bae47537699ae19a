#include "tools/suite/position_space.h"

#include <algorithm>
#include <cassert>

#include "solver/runtime/parallel.h"

namespace posdb::suite {
namespace {

std::size_t views_of(Classes classes) {
  const auto is_lopsided = [&](Outcome outcome) {
    return classes[index(outcome)] != classes[index(mirrored(outcome))];
  };
  return std::ranges::any_of(kClasses, is_lopsided) ? 2 : 1;
}

}  // namespace

PositionSpace::PositionSpace(diagram::FlatDiagram diagram, Classes classes, const Game& game,
                             Position root, MemoryBudget& budget)
    : diagram_(std::move(diagram)),
      root_(std::move(root)),
      fixed_stones_(game.kind() == SiteKind::Heap ? 0 : game.encoder().stones(root_)),
      views_(views_of(classes)),
      tiers_(diagram_.edges.size() + 1, 1) {
  const SiteOrder& order = diagram_.order;
  const std::size_t levels = diagram_.edges.size();
  for (std::size_t level = levels; level-- > 0;)
    tiers_[level] = tiers_[level + 1] + stones_in(order.kind, order.states[level] - 1);
  for (std::size_t level = 0; level <= levels; ++level)
    paths_.emplace_back(budget, diagram_.nodes(level) * views_ * tiers_[level]);

  for (std::size_t i = 0; i < paths_[levels].size(); ++i) {
    const Outcome outcome = diagram_.leaves[i / views_].outcome;
    paths_[levels][i] = classes[index(i % views_ == 0 ? outcome : mirrored(outcome))] ? 1 : 0;
  }
  for (std::size_t level = levels; level-- > 0;) {
    constexpr std::size_t kGrain = 1 << 10;
    parallel_ranges(
        diagram_.nodes(level) * views_, kGrain, [&](std::size_t begin, std::size_t end) {
          for (std::size_t row = begin; row < end; ++row) {
            for (std::size_t state = 0; state < order.states[level]; ++state) {
              const Edge edge =
                  diagram_.edges[level][row / views_ * order.states[level] + state] ^ row % views_;
              double* const sums =
                  &paths_[level][row * tiers_[level] + stones_in(order.kind, state)];
              for (int stones = 0; stones < tiers_[level + 1]; ++stones)
                sums[stones] += paths(level + 1, edge, stones);
            }
          }
        });
  }
}

PositionSpace PositionSpace::everything(const Game& game, const Position& root,
                                        MemoryBudget& budget) {
  const std::vector<int> sites = game.open_sites(root);
  diagram::FlatDiagram chain{{game, root, sites, sites}, {}, {Entry{}}};
  for (const std::size_t states : chain.order.states) chain.edges.emplace_back(budget, states);
  return {std::move(chain), Classes().set(), game, root, budget};
}

double PositionSpace::paths(std::size_t level, Edge edge, int stones) const {
  if (stones < 0 || stones >= tiers_[level]) return 0;
  return paths_[level][(target(edge) * views_ + (edge & (views_ - 1))) * tiers_[level] + stones];
}

/// At each node, `offset(level, paths, rest)` says how far along the node's paths to go; `rest` is
/// what was left over at the node above.
template <class Offset>
Position PositionSpace::walk(int stones, Offset offset) const {
  const SiteOrder& order = diagram_.order;
  Position position = root_;
  stones -= fixed_stones_;
  Edge at = 0;
  double rest = 0;
  for (std::size_t level = 0; level < diagram_.edges.size(); ++level) {
    const Edge* const edges = &diagram_.edges[level][target(at) * order.states[level]];
    rest = offset(level, paths(level, at, stones), rest);
    State chosen = 0;
    for (std::size_t state = 0; state < order.states[level]; ++state) {
      const double below =
          paths(level + 1, edges[state] ^ at % 2, stones - stones_in(order.kind, state));
      if (below > 0) chosen = state;
      if (rest < below) break;
      rest -= below;
    }
    position[is_mirrored(at) ? order.in_mirror[level] : order.sites[level]] =
        is_mirrored(at) ? mirrored(order.kind, chosen) : chosen;
    stones -= stones_in(order.kind, chosen);
    at = edges[chosen] ^ at % 2;
  }
  return position;
}

Position PositionSpace::at(int stones, double rank) const {
  assert(rank < size(stones) && size(stones) < kExact);
  return walk(stones, [&](std::size_t level, double /*paths*/, double rest) {
    return level == 0 ? rank : rest;
  });
}

Position PositionSpace::draw(int stones, Random& random) const {
  return walk(stones, [&](std::size_t /*level*/, double count, double /*rest*/) {
    return uniform_below(count, random);
  });
}

}  // namespace posdb::suite
