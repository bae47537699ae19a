#pragma once

#include "generator/game/game.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// The ways in which it cuts its search short. Tests try each alone.
struct SumsRules {
  bool order = true;
  bool symmetry = true;
  bool safe_moves = true;
  bool sums = true;
};

/// Whether the last move wins, and no rule looks at the whole board, as a count or gravity does.
bool has_local_rules(const Game& game);

/// For such a game. Its arguments must outlive it.
std::unique_ptr<Prover> make_sums_prover(const Game& game, MemoryBudget& budget,
                                         SumsRules rules = {});

}  // namespace posdb::search
