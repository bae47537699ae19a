#pragma once

#include <vector>

#include "formats/table/diagram_layout.h"
#include "solver/diagram/store/forest.h"
#include "solver/diagram/store/scoring.h"
#include "solver/runtime/job_control.h"

namespace posdb::diagram {

/// A solved game as a file holds it: one diagram, with a level for each site, and results as
/// leaves.
struct FlatDiagram {
  SiteOrder order;
  std::vector<Buffer<Edge>> edges;  ///< For each level, a row of edges for each node.
  std::vector<Entry> leaves;

  /// The level after the last is the leaves.
  std::size_t nodes(std::size_t level) const {
    return level == edges.size() ? leaves.size() : edges[level].size() / order.states[level];
  }
};

/// Walks the two diagrams of a solution together. The result depends on the game alone, and not on
/// the order in which threads happened to make the nodes.
FlatDiagram flatten(const Forest& forest, const SiteOrder& order, const Scoring& scoring,
                    Scores solution, MemoryBudget& budget, const JobControl& control);

/// Appends the diagram's chunks, and returns its description for the header.
Bytes write_diagram(const FlatDiagram& diagram, bool with_depth, ContainerWriter& out,
                    const JobControl& control);

FlatDiagram read_diagram(const DiagramLayout& layout, MemoryBudget& budget);

}  // namespace posdb::diagram
