#pragma once

#include <optional>
#include <string>

#include "formats/table/header.h"
#include "generator/rules/game.h"
#include "solver/job/forecast.h"

namespace posdb {

/// "diagram", "frontier", or "auto" for none. Throws InputError.
std::optional<Engine> parse_engine(std::string_view text);

/// The engine that is expected to be faster. It depends on the game alone.
Engine better_engine(const Game& game);

/// The arrangements that can follow `root`, legal or not.
Count arrangements(const Game& game, const Position& root);

/// What `generate` would do.
struct Plan {
  Engine engine = Engine::Diagram;
  Count positions;  ///< At most.
  Forecast forecast;
  /// Why the job does not fit, if it does not.
  std::optional<std::string> obstacle;
};

}  // namespace posdb
