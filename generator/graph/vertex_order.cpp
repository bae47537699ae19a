#include "generator/graph/vertex_order.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace posdb {
namespace {

/// Takes, at each step, the vertex that widens the boundary least. Returns the sum of 2^boundary.
double greedy_order(const Graph& graph, int first, std::vector<int>& order) {
  std::vector<bool> done(graph.size());
  std::vector<int> open(graph.size());
  for (int v = 0; v < graph.size(); ++v) open[v] = graph.degree(v);
  const auto widening = [&](int v) {
    const auto closes = [&](int w) { return done[w] && open[w] == 1; };
    return static_cast<int>(open[v] > 0) -
           static_cast<int>(std::ranges::count_if(graph.neighbours(v), closes));
  };
  double cost = 0;
  int boundary = 0;
  for (int next = first; next >= 0;) {
    boundary += widening(next);
    cost += std::exp2(boundary);
    order.push_back(next);
    done[next] = true;
    for (const int w : graph.neighbours(next)) --open[w];
    const auto rank = [&](int v) { return std::pair(widening(v), open[v] - graph.degree(v)); };
    next = -1;
    for (int v = 0; v < graph.size(); ++v) {
      if (!done[v] && (next < 0 || rank(v) < rank(next))) next = v;
    }
  }
  return cost;
}

}  // namespace

std::vector<int> narrow_order(const Graph& graph) {
  constexpr int kStarts = 32;
  std::vector<int> best;
  double least = std::numeric_limits<double>::infinity();
  for (int first = 0; first < std::min(graph.size(), kStarts); ++first) {
    std::vector<int> order;
    const double cost = greedy_order(graph, first, order);
    if (cost < least) {
      least = cost;
      best = std::move(order);
    }
  }
  return best;
}

}  // namespace posdb
