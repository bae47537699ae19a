#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/graph/graph_builder.h"
#include "formats/graph/graph_file.h"
#include "formats/graph/graph_text.h"

// One test and one reader for each format of graph file. A test throws InputError if the file reads
// two ways, and a reader if it is broken.

namespace posdb {

bool looks_like_dimacs(const GraphText& text);
NamedGraph read_dimacs(const GraphText& text);

bool looks_like_matrix_market(const GraphText& text);
NamedGraph read_matrix_market(const GraphText& text);

bool looks_like_dot(const GraphText& text);
NamedGraph read_dot(const GraphText& text);

bool looks_like_graphml(const GraphText& text);
NamedGraph read_graphml(const GraphText& text);

bool looks_like_gml(const GraphText& text);
NamedGraph read_gml(const GraphText& text);

bool looks_like_pajek(const GraphText& text);
NamedGraph read_pajek(const GraphText& text);

bool looks_like_tgf(const GraphText& text);
NamedGraph read_tgf(const GraphText& text);

/// By its extension.
bool is_named_lgl(const GraphText& text);
bool looks_like_lgl(const GraphText& text);
NamedGraph read_lgl(const GraphText& text);

bool looks_like_metis(const GraphText& text);
NamedGraph read_metis(const GraphText& text);

bool looks_like_konect(const GraphText& text);
NamedGraph read_konect(const GraphText& text);

bool looks_like_node_link(const GraphText& text);
NamedGraph read_node_link(const GraphText& text);

/// A value of Python, SageMath or Mathematica, as they print it.
bool looks_like_literal(const GraphText& text);
NamedGraph read_literal(const GraphText& text);

/// Edges with a sign between their ends, such as 0-1 or a -> b.
bool looks_like_links(const GraphText& text);
NamedGraph read_links(const GraphText& text);

bool looks_like_matrix(const GraphText& text);
NamedGraph read_matrix(const GraphText& text);

/// NetworkX's form, with a count of neighbours and then a line for each.
bool looks_like_multiline_list(const GraphText& text);
bool looks_like_adjacency_list(const GraphText& text);
NamedGraph read_adjacency_list(const GraphText& text);

NamedGraph read_edge_list(const GraphText& text);
NamedGraph read_counted_edges(const GraphText& text);

/// Throws InputError, with a way to convert it, for a format that is known but not read.
void refuse_foreign_format(const GraphText& text);

/// Whether this is a line such as "Graph 1, order 4.", which nauty's showg puts over each graph.
bool is_showg_title(const GraphText::Line& line);

}  // namespace posdb
