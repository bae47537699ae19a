#pragma once

#include <optional>
#include <vector>

#include "generator/graph/graph.h"
#include "generator/rule_file/condition.h"

// A condition by its definition, slowly. It serves to explain a position, and to check a rule file.

namespace posdb::rule_file {

/// If the condition holds: the sites that make it so, such as a line.
std::optional<CellSet> witnesses(const Condition& condition, const Graph& graph,
                                 const Position& position);

inline bool holds(const Condition& condition, const Graph& graph, const Position& position) {
  return witnesses(condition, graph, position).has_value();
}

}  // namespace posdb::rule_file
