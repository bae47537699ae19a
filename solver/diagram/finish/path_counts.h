#pragma once

#include "generator/encoding/census.h"
#include "solver/diagram/finish/flat_diagram.h"

namespace posdb::diagram {

/// Counts the paths from the root to each class, by the stones along them. Uses all threads.
Census take_census(const FlatDiagram& diagram, const Game& game, const Position& root,
                   MemoryBudget& budget, const JobControl& control);

}  // namespace posdb::diagram
