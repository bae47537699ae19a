#pragma once

#include <memory>

#include "solver/search/proof/prover.h"

namespace posdb::search {

/// For any game: it knows the rules, and nothing more. Its arguments must outlive it.
std::unique_ptr<Prover> make_rules_prover(const Rules& rules, bool can_be_drawn,
                                          MemoryBudget& budget);

}  // namespace posdb::search
