#pragma once

#include "generator/game/game.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// The ways in which it cuts its search short. Tests try each alone.
struct ConnectFourRules {
  bool claim_even = true;
  bool mirror = true;
  bool dead_stones = true;
};

/// Whether a game is four in a row with gravity, in normal play, on a board whose columns fit in a
/// word with a cell to spare above each.
bool is_connect_four(const Game& game);

/// It finds depths too.
std::unique_ptr<Prover> make_connect_four_prover(Board board, MemoryBudget& budget,
                                                 ConnectFourRules rules = {});

}  // namespace posdb::search
