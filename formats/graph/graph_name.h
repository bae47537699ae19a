#pragma once

#include <string_view>

#include "formats/graph/graph_file.h"

namespace posdb {

/// Reads the GRAPH of `col:GRAPH`: a built-in graph, or else a file. Throws InputError.
NamedGraph parse_graph(std::string_view name, GraphFormat format, const Warn& warn);

}  // namespace posdb
