#pragma once

#include "generator/graph/graph.h"
#include "generator/sampling/random.h"

namespace posdb::graphs {

/// Each edge is there with this chance.
Graph random_graph(int vertices, int percent, Random& random);

/// Each vertex is joined to a random earlier one.
Graph random_tree(int vertices, Random& random);

/// A cycle with a random perfect matching. `vertices` is even, and at least 4.
Graph random_cubic(int vertices, Random& random);

}  // namespace posdb::graphs
