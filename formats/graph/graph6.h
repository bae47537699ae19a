#pragma once

#include <string>
#include <string_view>

#include "generator/graph/graph.h"

// McKay's graph6 format, as described in formats.txt of the nauty distribution.

namespace posdb {

/// Throws InputError.
Graph parse_graph6(std::string_view text);

std::string to_graph6(const Graph& graph);

}  // namespace posdb
