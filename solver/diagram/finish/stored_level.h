#pragma once

#include <algorithm>

#include "formats/table/diagram_layout.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

/// A row of edges for each node of one level. Uses all threads.
inline Buffer<Edge> read_level(const StoredDiagram& diagram, std::size_t level,
                               MemoryBudget& budget) {
  const DiagramShape& shape = diagram.shape;
  Buffer<Edge> edges(budget, shape.nodes(level) * shape.states(level));
  parallel_each(shape.first_chunk(level + 1) - shape.first_chunk(level), [&](std::size_t piece) {
    const std::size_t chunk = shape.first_chunk(level) + piece;
    std::ranges::copy(diagram.edges(chunk), &edges[shape.edge_range(chunk).first]);
  });
  return edges;
}

}  // namespace posdb::diagram
