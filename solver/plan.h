#pragma once

#include <optional>
#include <string>

#include "formats/table/header.h"
#include "generator/game.h"

namespace posdb {

/// The engine that is expected to be faster. It depends on the game alone.
Engine better_engine(const Game& game);

/// No game has more legal positions than it has arrangements.
Count arrangements(const Game& game);

/// What a job is expected to take.
struct Forecast {
  double memory = 0;  ///< Bytes at the peak.
  double disk = 0;    ///< Bytes.
  double seconds = 0;
};

/// What `generate` would do.
struct Plan {
  Engine engine = Engine::Diagram;
  /// For the frontier engine. A diagram's size is known only by building it.
  std::optional<Forecast> forecast;
  /// Why the job would be refused, if it would.
  std::optional<std::string> obstacle;
};

}  // namespace posdb
