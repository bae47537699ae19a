#pragma once

#include <memory>

#include "generator/encoding/cell_set.h"
#include "generator/game/structure.h"
#include "generator/value/values.h"
#include "solver/runtime/job_control.h"
#include "solver/runtime/memory_budget.h"

namespace posdb::value {

/// Finds values in a game of Conflicts. It remembers what it finds, so it is not thread-safe.
class GraphEvaluator {
 public:
  GraphEvaluator() = default;
  GraphEvaluator(const GraphEvaluator&) = delete;
  GraphEvaluator& operator=(const GraphEvaluator&) = delete;
  virtual ~GraphEvaluator() = default;

  /// Of the position in which Left and Right may take these vertices. May throw Stopped or
  /// OutOfMemory.
  virtual ValueId value(const CellSet& left, const CellSet& right) = 0;
};

/// The vertices are best numbered along the graph. All but the graph must outlive the evaluator.
std::unique_ptr<GraphEvaluator> make_graph_evaluator(Exclusion exclusion, const Graph& graph,
                                                     Values& values, MemoryBudget& budget,
                                                     const JobControl& control);

}  // namespace posdb::value
