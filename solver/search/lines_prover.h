#pragma once

#include <memory>

#include "generator/game/game.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// For a game that is won by a line, in normal play. The budget must outlive it.
std::unique_ptr<Prover> make_lines_prover(const Game& game, MemoryBudget& budget);

}  // namespace posdb::search
