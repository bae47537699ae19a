#include "generator/symmetry/canonical.h"

#include <algorithm>
#include <climits>
#include <functional>
#include <numeric>
#include <optional>
#include <span>

#include "generator/encoding/hashing.h"

namespace posdb {
namespace {

using Colours = std::vector<std::uint64_t>;

std::uint64_t mix(std::uint64_t value) {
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

/// The least colour that several vertices have.
std::optional<std::uint64_t> shared_colour(const Colours& colours) {
  const Colours all = sorted(colours);
  const auto shared = std::ranges::adjacent_find(all);
  return shared == all.end() ? std::nullopt : std::optional(*shared);
}

/// The same for colourings that an isomorphism relates.
std::uint64_t signature(const Colours& colours) {
  return std::reduce(colours.begin(), colours.end());
}

std::vector<int> by_colour(const Colours& colours) {
  std::vector<int> order(colours.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int v) { return colours[v]; });
  return order;
}

/// One branch of the search, from the root to a leaf.
struct Branch {
  std::vector<std::uint64_t> signatures;
  std::vector<int> order;
};

Branch first_branch(const Graph& graph, Colours colours) {
  constexpr int kCarefulSteps = 2;
  constexpr int kRoundsToCompare = 16;
  Branch branch;
  for (int step = 0; step <= graph.size(); ++step) {
    colours = refined(graph, std::move(colours));
    branch.signatures.push_back(signature(colours));
    const std::optional<std::uint64_t> shared = shared_colour(colours);
    if (!shared) break;
    // Vertices that look alike may not be. At first, compare what singling each one out gives.
    std::pair<std::uint64_t, int> best = {UINT64_MAX, INT_MAX};
    for (int v = 0; v < graph.size(); ++v) {
      if (colours[v] != *shared) continue;
      const Colours trial = step < kCarefulSteps
                                ? refined(graph, singled_out(colours, v), kRoundsToCompare)
                                : Colours{};
      best = std::min(best, {signature(trial), v});
    }
    colours = singled_out(std::move(colours), best.second);
  }
  branch.order = by_colour(colours);
  return branch;
}

/// Calls `visit` with the order at each leaf whose branch looks like `model`, until it returns
/// false or `steps` are used up.
bool like_branches(const Graph& graph, Colours colours, std::span<const std::uint64_t> model,
                   int& steps, const std::function<bool(const std::vector<int>&)>& visit) {
  colours = refined(graph, std::move(colours));
  if (model.empty() || signature(colours) != model[0]) return --steps > 0;
  const std::optional<std::uint64_t> shared = shared_colour(colours);
  if (!shared) return visit(by_colour(colours));
  for (int v = 0; v < graph.size(); ++v) {
    if (colours[v] == *shared &&
        !like_branches(graph, singled_out(colours, v), model.subspan(1), steps, visit))
      return false;
  }
  return true;
}

}  // namespace

std::vector<int> canonical_order(const Graph& graph, std::vector<std::uint64_t> colours) {
  std::ranges::transform(colours, colours.begin(), mix);
  return first_branch(graph, std::move(colours)).order;
}

std::vector<int> canonical_key(const Graph& graph, const std::vector<std::uint64_t>& colours) {
  const std::vector<int> order = canonical_order(graph, colours);
  std::vector<int> key(order.size());
  std::ranges::transform(order, key.begin(), [&](int v) { return static_cast<int>(colours[v]); });
  for (const auto& edge : renumbered(graph, order).edges())
    key.insert(key.end(), edge.begin(), edge.end());
  return key;
}

std::vector<std::vector<int>> automorphisms(const Graph& graph, std::size_t most) {
  const Colours plain(graph.size(), mix(0));
  const Branch first = first_branch(graph, plain);
  const Graph standard = renumbered(graph, first.order);
  std::vector<std::vector<int>> found;
  int dead_ends = 1000;
  like_branches(graph, plain, first.signatures, dead_ends, [&](const std::vector<int>& order) {
    if (order == first.order || renumbered(graph, order) != standard) return --dead_ends > 0;
    std::vector<int>& images = found.emplace_back(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) images[first.order[i]] = order[i];
    return found.size() < most;
  });
  return found;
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
