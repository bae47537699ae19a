#pragma once

#include <algorithm>
#include <vector>

#include "generator/game.h"

namespace posdb::diagram {

/// A game's sites in the order of a diagram's levels.
struct Levels {
  SiteKind kind;
  std::vector<int> sites;
  std::vector<std::size_t> states;

  Levels(const Game& game, std::vector<int> order) : kind(game.kind()), sites(std::move(order)) {
    for (const int site : sites) states.push_back(game.encoder().states(site));
  }

  std::size_t size() const { return sites.size(); }

  /// How many children a node has.
  std::size_t width() const {
    std::size_t most = kind == SiteKind::Cell ? 3 : 1;
    for (const std::size_t count : states) most = std::max(most, count);
    return most;
  }

  /// In an impartial game, either player moves a site from any rank to any lower one.
  std::size_t state_of_rank(std::size_t rank) const {
    return kind == SiteKind::Heap ? rank : 1 - rank;
  }
};

}  // namespace posdb::diagram
