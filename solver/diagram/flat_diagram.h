#pragma once

#include <vector>

#include "formats/table/diagram_layout.h"
#include "solver/diagram/forest.h"
#include "solver/diagram/levels.h"
#include "solver/runtime/job_control.h"

namespace posdb::diagram {

/// A solved game as a file holds it: one diagram whose leaves are classes.
struct FlatDiagram {
  Levels levels;
  std::vector<Buffer<Edge>> edges;  ///< For each level, a row of edges for each node.
  std::vector<Outcome> leaves;

  /// The level after the last is the leaves.
  std::size_t nodes(std::size_t level) const {
    return level == levels.size() ? leaves.size() : edges[level].size() / levels.states[level];
  }
};

/// Walks the two tables of a solution together. The result depends on the game alone, and not on
/// the order in which threads happened to make the nodes.
FlatDiagram flatten(const Forest& forest, const Levels& levels, Pair solution, MemoryBudget& budget,
                    const JobControl& control);

/// Appends the diagram's chunks, and returns its description for the header.
Bytes write_diagram(const FlatDiagram& diagram, const Game& game, ContainerWriter& out);

FlatDiagram read_diagram(const DiagramLayout& layout, const Game& game, MemoryBudget& budget);

}  // namespace posdb::diagram
