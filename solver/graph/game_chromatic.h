#pragma once

#include "generator/graph/graph.h"
#include "solver/runtime/job_control.h"

namespace posdb {

/// The fewest colours with which Left, moving first, wins the colouring game. It remembers up to
/// `memory` bytes. Throws InputError past 64 vertices, or Stopped.
int game_chromatic_number(const Graph& graph, std::size_t memory, const JobControl& control);

}  // namespace posdb
