#include "generator/game/game.h"

#include <fmt/format.h>

#include "posdb/error.h"

namespace posdb {

void Game::check(const Position& position) const {
  if (std::ssize(position) != sites()) {
    throw InputError(fmt::format("the position has {} sites, where {} has {}", position.size(),
                                 spec_.name, sites()));
  }
  for (int site = 0; site < sites(); ++site) {
    if (position[site] < encoder().states(site)) continue;
    throw InputError(fmt::format("{} of {} cannot hold {}",
                                 site < cells() ? "site " + spec_.names[site] : "a hand",
                                 spec_.name, position[site]));
  }
}

}  // namespace posdb
