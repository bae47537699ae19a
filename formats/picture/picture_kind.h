#pragma once

#include <cstdint>

#include "formats/notation/move_names.h"
#include "generator/game/game.h"

namespace posdb {

/// Which picture a game gets, in a terminal, in SVG and on the page.
enum class PictureKind : std::uint8_t {
  Board,  ///< Sites in rows and columns.
  Graph,  ///< Sites that have only names, and perhaps links.
  Heaps,  ///< A row of stones for each site.
};

inline PictureKind picture_kind(const Game& game) {
  if (game.kind() == SiteKind::Heap) return PictureKind::Heaps;
  return has_coordinates(game) ? PictureKind::Board : PictureKind::Graph;
}

}  // namespace posdb
