#pragma once

#include "formats/table/header.h"
#include "generator/game/game.h"
#include "solver/job/forecast.h"
#include "solver/runtime/job_control.h"

namespace posdb::diagram {

// A forecast solves the game again and again, with fewer and fewer of its first sites fixed, and
// follows the growth to its end. These trials run on one thread and stop by their steps, so their
// sizes depend on the game alone.

struct PlannedJob {
  const Game& game;
  const Header& header;
  int threads;
  bool has_checkpoints;
};

/// From all the trials, which take some seconds and up to a gigabyte.
Forecast forecast(const PlannedJob& job, const JobControl& control);

/// From only as many as it takes to tell whether the job fits so much memory and disk, so its range
/// may be far wider. The trials keep to that memory.
Forecast forecast_against(const PlannedJob& job, std::size_t memory, double disk,
                          const JobControl& control);

}  // namespace posdb::diagram
