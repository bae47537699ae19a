#include "solver/diagram/store/levels.h"

namespace posdb::diagram {

SiteOrder site_order_from(const Game& game, const Position& root) {
  std::vector<int> sites = game.site_order();
  std::erase_if(sites, [&](int site) { return !game.is_open(root, site); });
  std::vector<int> in_mirror = sites;
  // Fixed stones would spoil the symmetry.
  if (root == game.start())
    std::ranges::transform(sites, in_mirror.begin(),
                           [&](int site) { return game.mirror_site(site); });
  return {game, root, std::move(sites), std::move(in_mirror)};
}

Levels levels_of(const SiteOrder& order) {
  Levels levels;
  for (std::size_t i = 0; i < order.sites.size(); i += levels.back().sites.size()) {
    const bool is_twin = order.in_mirror[i] != order.sites[i];
    levels.push_back(
        is_twin ? Level{order.kind, {order.sites[i], order.sites[i + 1]}, kTwinStates.size()}
                : Level{order.kind, {order.sites[i]}, order.states[i]});
  }
  return levels;
}

}  // namespace posdb::diagram
