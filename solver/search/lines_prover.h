#pragma once

#include <memory>

#include "generator/encoding/board.h"
#include "generator/graph/hypergraph.h"
#include "solver/search/proof/prover.h"

namespace posdb::search {

/// For a game that is won by a line, in normal play. If stones fall, `upright` is its board. The
/// budget must outlive it.
std::unique_ptr<Prover> make_lines_prover(const Hypergraph& lines, std::optional<Board> upright,
                                          MemoryBudget& budget);

}  // namespace posdb::search
