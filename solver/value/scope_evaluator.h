#pragma once

#include "solver/value/evaluator.h"

namespace posdb::value {

/// For any game that the last move wins. It goes by the game's own moves, and splits a position
/// where its scopes allow. The arguments must outlive it.
std::unique_ptr<Evaluator> make_scope_evaluator(const Game& game, Values& values,
                                                MemoryBudget& budget, const JobControl& control);

}  // namespace posdb::value
