#include "solver/diagram/store/levels.h"

namespace posdb::diagram {

namespace {

/// A move on a site that has no level can never be made.
void add_placements(const Game& game, Levels& levels) {
  std::vector<std::size_t> level_of(game.sites(), levels.size());
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (!levels[level].is_twin()) level_of[levels[level].sites[0]] = level;
  }
  for (const Side side : kSides) {
    for (const Move& move : game.rules().placements(side)) {
      std::vector<std::size_t> own;
      for (const auto [site, to] : move) own.push_back(level_of[site]);
      std::ranges::sort(own);
      if (own.back() < levels.size())
        levels[own[0]].placements[index(side)].push_back({move.to(), {own.begin() + 1, own.end()}});
    }
  }
}

}  // namespace

SiteOrder site_order_from(const Game& game, const Position& root) {
  std::vector<int> sites = game.formulas().site_order();
  std::erase_if(sites, [&](int site) { return !game.rules().is_open(root, site); });
  std::vector<int> in_mirror = sites;
  // Fixed stones would spoil the symmetry.
  if (root == game.start())
    std::ranges::transform(sites, in_mirror.begin(),
                           [&](int site) { return game.formulas().mirror[site]; });
  return {game, root, std::move(sites), std::move(in_mirror)};
}

Levels levels_of(const Game& game, const SiteOrder& order) {
  Levels levels;
  for (std::size_t i = 0; i < order.sites.size(); i += levels.back().sites.size()) {
    const bool is_twin = order.in_mirror[i] != order.sites[i];
    levels.push_back(
        is_twin
            ? Level{order.kind, {order.sites[i], order.sites[i + 1]}, kTwinStates.size()}
            : Level{order.kind, {order.sites[i]}, order.states[i], order.kind == SiteKind::Heap});
  }
  add_placements(game, levels);
  return levels;
}

}  // namespace posdb::diagram
