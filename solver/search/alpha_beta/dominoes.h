#pragma once

#include "generator/game/game.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// The ways in which it cuts its search short. Tests try each alone.
struct DominoRules {
  bool safe_moves = true;
  bool symmetry = true;
};

/// Whether each side places a piece of two cells, always the same way round but not the other's
/// way, and the last move wins; as in Domineering. The board has to fit in a word.
bool is_domineering(const Game& game);

std::unique_ptr<Prover> make_domino_prover(const Game& game, MemoryBudget& budget,
                                           DominoRules rules = {});

}  // namespace posdb::search
