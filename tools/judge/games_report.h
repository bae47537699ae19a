#pragma once

#include <span>

#include "formats/text/json.h"
#include "tools/judge/whole_game.h"

namespace posdb::judge {

/// All of one solver's games.
struct GamesCard {
  bool perfect() const;

  std::string solver;
  std::vector<PlayedGame> games;
};

// The cards are of one solver or more, who played from the same openings.

std::string report_in_text(std::span<const GamesCard> cards);
Json report_in_json(std::span<const GamesCard> cards);

}  // namespace posdb::judge
