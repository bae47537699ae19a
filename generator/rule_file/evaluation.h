#pragma once

#include <optional>
#include <vector>

#include "generator/graph/graph.h"
#include "generator/rule_file/condition.h"

namespace posdb::rule_file {

/// If the condition holds: the sites that make it so, such as a line.
std::optional<CellSet> witnesses(const Condition& condition, const Graph& graph,
                                 const Position& position);

inline bool holds(const Condition& condition, const Graph& graph, const Position& position) {
  return witnesses(condition, graph, position).has_value();
}

/// Adds sets of sites, so that whether play from `position` ever makes the condition hold is
/// decided within each set alone.
void add_scopes(const Condition& condition, const Graph& graph, const Position& position,
                std::vector<CellSet>& scopes);

}  // namespace posdb::rule_file
