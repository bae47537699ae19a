#pragma once

#include <memory>

#include "generator/game/structure.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// What the search of Hex knows. Tests take one rule at a time.
struct HexRules {
  bool dead = true;
  bool captured = true;
  bool vulnerable = true;   ///< A move that one reply leaves dead is not tried.
  bool connections = true;  ///< Virtual connections settle a position, or leave a must-play region.
  bool proofs = true;       ///< A refutation serves for every move that it does not touch.
};

/// For normal play. The budget must outlive it.
std::unique_ptr<Prover> make_hex_prover(const Crossing& crossing, MemoryBudget& budget,
                                        HexRules rules = {});

}  // namespace posdb::search
