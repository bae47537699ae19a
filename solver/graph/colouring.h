#pragma once

#include <optional>
#include <vector>

#include "generator/graph/graph.h"
#include "solver/runtime/job_control.h"

namespace posdb {

/// A colour, from 0, for each vertex.
using Colouring = std::vector<int>;

/// A colouring in at most `colours` colours, if there is one. May throw Stopped.
std::optional<Colouring> find_colouring(const Graph& graph, int colours, const JobControl& control);

/// What is known of a graph's chromatic and clique numbers.
struct ColouringReport {
  Colouring colouring;  ///< The best found.
  int most = 0;         ///< Its colours: the chromatic number is at most this.
  int least = 0;        ///< The chromatic number is at least this.
  std::vector<int> clique;
  bool clique_is_largest = false;
};

/// Finds both numbers exactly; or with `question`, only goes on until it is known whether that many
/// colours are enough. If it is stopped, it returns the bounds reached.
ColouringReport study_colourings(const Graph& graph, std::optional<int> question,
                                 JobControl& control);

}  // namespace posdb
