#pragma once

#include <string>
#include <string_view>

#include "formats/text/name_list.h"
#include "generator/graph/graph.h"

// McKay's graph6 and sparse6 formats, as described in formats.txt of the nauty distribution.

namespace posdb {

/// Whether `text` is made of the characters of either format.
bool looks_like_graph6(std::string_view text);

/// Whether `parse_graph6` takes it.
bool is_graph6(std::string_view text);

/// Reads either format; sparse6 starts with a colon. Throws InputError.
Graph parse_graph6(std::string_view text, const Warn& warn);

std::string to_graph6(const Graph& graph);

}  // namespace posdb
