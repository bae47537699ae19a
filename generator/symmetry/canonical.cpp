#include "generator/symmetry/canonical.h"

#include <algorithm>
#include <climits>
#include <numeric>

namespace posdb {
namespace {

using Colours = std::vector<std::uint64_t>;

std::uint64_t mix(std::uint64_t value) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  value = (value + 1) * kGoldenRatio;
  value = (value ^ value >> 29) * kGoldenRatio;
  return value ^ value >> 32;
}

Colours sorted(Colours colours) {
  std::ranges::sort(colours);
  return colours;
}

std::size_t distinct(const Colours& colours) {
  Colours all = sorted(colours);
  return std::unique(all.begin(), all.end()) - all.begin();
}

/// Colours each vertex by its own and its neighbours' colours, until that tells no more apart.
Colours refined(const Graph& graph, Colours colours, int most_rounds = INT_MAX) {
  for (std::size_t classes = distinct(colours); most_rounds > 0; --most_rounds) {
    Colours next(colours.size());
    for (int v = 0; v < graph.size(); ++v) {
      for (const int w : graph.neighbours(v)) next[v] += colours[w];
      next[v] = mix(next[v] + mix(colours[v]));
    }
    colours = std::move(next);
    const std::size_t before = classes;
    classes = distinct(colours);
    if (classes <= before) break;
  }
  return colours;
}

Colours singled_out(Colours colours, int v) {
  colours[v] = mix(~colours[v]);
  return colours;
}

}  // namespace

std::vector<int> canonical_order(const Graph& graph, std::vector<std::uint64_t> colours) {
  constexpr int kCarefulSteps = 2;
  constexpr int kRoundsToCompare = 16;
  std::ranges::transform(colours, colours.begin(), mix);
  for (int step = 0; step <= graph.size(); ++step) {
    colours = refined(graph, std::move(colours));
    const Colours all = sorted(colours);
    const auto shared = std::ranges::adjacent_find(all);
    if (shared == all.end()) break;
    // Vertices that look alike may not be. At first, compare what singling each one out gives.
    std::pair<std::uint64_t, int> best = {UINT64_MAX, INT_MAX};
    for (int v = 0; v < graph.size(); ++v) {
      if (colours[v] != *shared) continue;
      const Colours trial = step < kCarefulSteps
                                ? refined(graph, singled_out(colours, v), kRoundsToCompare)
                                : Colours{};
      best = std::min(best, {std::reduce(trial.begin(), trial.end()), v});
    }
    colours = singled_out(std::move(colours), best.second);
  }
  std::vector<int> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int v) { return colours[v]; });
  return order;
}

Graph renumbered(const Graph& graph, const std::vector<int>& order) {
  std::vector<int> place(order.size());
  for (int i = 0; i < graph.size(); ++i) place[order[i]] = i;
  Graph result(graph.size());
  for (int i = 0; i < graph.size(); ++i) {
    for (const int w : graph.neighbours(order[i])) result.add_edge(i, place[w]);
  }
  return result;
}

}  // namespace posdb
