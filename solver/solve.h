#pragma once

#include <memory>

#include "generator/rules/oracle.h"
#include "solver/runtime/resources.h"

namespace posdb {

/// Solves a position and all that can follow it, with no file.
std::unique_ptr<const Oracle> solve_from(const GamePtr& game, const Position& position,
                                         const Resources& resources = {}, bool depth = false);

/// Solves one position, with no file. The oracle knows at least that position and its options.
///
/// Where the game has values, neither they nor a table is always the quicker, so both are tried at
/// once and the first to finish stops the other.
std::unique_ptr<const Oracle> solve(const GamePtr& game, const Position& position,
                                    const Resources& resources = {});

}  // namespace posdb
