#pragma once

#include <memory>

#include "generator/game/game.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// For any game: it knows the rules and their symmetries. Its arguments must outlive it.
std::unique_ptr<Prover> make_rules_prover(const Game& game, MemoryBudget& budget);

}  // namespace posdb::search
