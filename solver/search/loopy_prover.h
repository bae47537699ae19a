#pragma once

#include "generator/game/game.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// For a game in which positions can recur, where a search down single lines of play would mistake
/// a cycle for a result. It builds the graph of what follows a position, nearest first, and passes
/// wins and losses back along its edges. A draw is proved only once nothing undecided is left to
/// expand. It uses one thread, and throws OutOfMemory when the graph outgrows the budget.
std::unique_ptr<Prover> make_loopy_prover(const Game& game, MemoryBudget& budget);

}  // namespace posdb::search
