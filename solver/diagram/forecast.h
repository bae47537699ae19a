#pragma once

#include <optional>

#include "formats/table/header.h"
#include "generator/rules/game.h"
#include "solver/job/forecast.h"
#include "solver/runtime/job_control.h"

namespace posdb::diagram {

/// What a job with this header would take on so many threads. It solves the game again and again
/// with fewer and fewer of its first sites fixed, for some seconds, and follows the growth to its
/// end. Those trials keep to `memory`. It gives up, with nothing, as soon as the job seems sure to
/// need less memory than `unless_below`.
std::optional<Forecast> forecast(const Game& game, const Header& header, int threads,
                                 std::size_t memory, const JobControl& control,
                                 double unless_below = 0);

}  // namespace posdb::diagram
