#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "formats/table/header.h"
#include "generator/game/game.h"
#include "solver/job/forecast.h"

namespace posdb {

/// "diagram", "frontier", or "auto" for none. Throws InputError.
std::optional<Engine> parse_engine(std::string_view text);

/// The engine that is expected to be faster. It depends on the game alone.
Engine better_engine(const Game& game);

/// The arrangements that can follow `root`, legal or not.
Count arrangements(const Game& game, const Position& root);

/// The bytes that a job may take.
struct Room {
  double memory = 0;
  double for_table = INFINITY;  ///< On the table's disk.
  double for_work = INFINITY;   ///< On that of the work folder, which may be the same.
};

/// Why a job may not fit its room.
struct Obstacle {
  bool is_certain = false;  ///< Whether even the low end of the forecast is too much.
  bool is_memory = false;   ///< Or else the disk.
  std::string message;
};

/// Nothing if even the high end of the forecast fits.
std::optional<Obstacle> obstacle(const Forecast& needs, const Room& room);

/// What `generate` would do.
struct Plan {
  Engine engine = Engine::Diagram;
  Count positions;  ///< At most.
  Forecast forecast;
  std::optional<Obstacle> obstacle;
};

}  // namespace posdb
