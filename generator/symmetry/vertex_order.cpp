#include "generator/symmetry/vertex_order.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>
#include <utility>

#include "generator/encoding/cell_set.h"
#include "generator/symmetry/canonical.h"

namespace posdb {
namespace {

using Order = std::vector<int>;

/// Some vertices, and all their neighbours.
struct Part {
  CellSet members;
  CellSet beside;
};

class OrderSearch {
 public:
  explicit OrderSearch(const Graph& graph) : graph_(graph) {
    for (int v = 0; v < graph.size(); ++v) neighbours_.push_back(CellSet::of(graph.neighbours(v)));
  }

  /// Polishes the most promising of many first tries.
  Order best() const {
    const int size = graph_.size();
    const int starts = std::min(size, 4096 / size);
    std::vector<std::pair<double, Order>> tries;
    for (int first = 0; first < starts; ++first) {
      for (const Order& order : {greedy(first), breadth_first(first), depth_first(first)})
        tries.emplace_back(cost(order), order);
    }
    std::ranges::sort(tries);
    tries.resize(std::clamp(std::min(size / 4, 1024 / size), 1, 3 * starts));
    for (auto& [price, order] : tries) {
      constexpr int kMostPasses = 6;
      for (int pass = 0; pass < kMostPasses; ++pass) {
        for (int v = 0; v < size; ++v) sift(order, v);
        if (const double before = std::exchange(price, cost(order)); price >= before) break;
      }
    }
    return std::ranges::min(tries).second;
  }

 private:
  Part with(const Part& part, int v) const {
    Part larger{part.members, part.beside | neighbours_[v]};
    larger.members.insert(v);
    return larger;
  }

  /// A guess at the nodes on a level. The past matters through the earlier vertices on the
  /// boundary, or through its effect on the later ones, whichever is less to remember.
  static double cut_cost(const Part& earlier, const Part& later) {
    const int inner = (earlier.members & later.beside).size();
    const int outer = (later.members & earlier.beside).size();
    // Of orders that are equally narrow, those that widen late measured smaller.
    return std::ldexp(1.0 + std::abs(inner - outer), std::min(inner, outer)) /
           (earlier.members.size() + 1);
  }

  /// parts[i] has the vertices from place i on.
  std::vector<Part> suffixes(const Order& order) const {
    std::vector<Part> parts(order.size() + 1);
    for (std::size_t i = order.size(); i-- > 0;) parts[i] = with(parts[i + 1], order[i]);
    return parts;
  }

  double cost(const Order& order) const {
    const std::vector<Part> later = suffixes(order);
    Part earlier;
    double total = 0;
    for (std::size_t i = 0; i < order.size(); ++i)
      total += cut_cost(earlier = with(earlier, order[i]), later[i + 1]);
    return total;
  }

  /// Moves one vertex to its best place among the others.
  void sift(Order& order, int v) const {
    std::erase(order, v);
    const std::vector<Part> later = suffixes(order);
    Part earlier;
    double change = 0;  // From having v first.
    std::pair<double, std::size_t> best = {0, 0};
    for (std::size_t i = 0; i < order.size(); ++i) {
      change -= cut_cost(with(earlier, v), later[i]);
      earlier = with(earlier, order[i]);
      change += cut_cost(earlier, with(later[i + 1], v));
      best = std::min(best, {change, i + 1});
    }
    order.insert(order.begin() + static_cast<std::ptrdiff_t>(best.second), v);
  }

  /// Takes, at each step, the vertex that widens the boundary least.
  Order greedy(int first) const {
    Order order;
    Part done;
    CellSet rest = CellSet::first(graph_.size());
    for (int next = first; next >= 0;) {
      order.push_back(next);
      done = with(done, next);
      rest.erase(next);
      const CellSet touching = rest & done.beside;
      std::tuple<int, int, int> best = {kMaxSites, 0, -1};
      for (const int v : touching.empty() ? rest : touching) {
        best = std::min(best, {((neighbours_[v] & rest) - touching).size(),
                               -(neighbours_[v] - rest).size(), v});
      }
      next = std::get<2>(best);
    }
    return order;
  }

  /// Also gives each vertex its children in the search's forest.
  Order breadth_first(int first, std::vector<Order>* children = nullptr) const {
    Order order = {first};
    CellSet rest = CellSet::first(graph_.size());
    rest.erase(first);
    for (std::size_t i = 0; !rest.empty(); ++i) {
      if (i == order.size()) rest.erase(order.emplace_back(*rest.begin()));
      for (const int w : neighbours_[order[i]] & rest) {
        rest.erase(order.emplace_back(w));
        if (children != nullptr) (*children)[order[i]].push_back(w);
      }
    }
    return order;
  }

  /// Small branches first, which keeps the boundary of a tree logarithmic.
  Order depth_first(int first) const {
    std::vector<Order> children(graph_.size());
    const Order by_depth = breadth_first(first, &children);
    std::vector<Order> branch(graph_.size());
    for (std::size_t i = by_depth.size(); i-- > 0;) {
      const int v = by_depth[i];
      std::ranges::stable_sort(children[v], {}, [&](int w) { return branch[w].size(); });
      branch[v] = {v};
      for (const int w : children[v])
        std::ranges::copy(std::exchange(branch[w], {}), std::back_inserter(branch[v]));
    }
    Order order;
    for (const int root : by_depth) std::ranges::copy(branch[root], std::back_inserter(order));
    return order;
  }

  const Graph& graph_;
  std::vector<CellSet> neighbours_;
};

}  // namespace

std::vector<int> narrow_order(const Graph& graph) {
  assert(graph.size() <= kMaxSites);
  if (graph.size() == 0) return {};
  const Order canonical = canonical_order(graph, std::vector<std::uint64_t>(graph.size()));
  Order order = OrderSearch(renumbered(graph, canonical)).best();
  for (int& v : order) v = canonical[v];
  return order;
}

}  // namespace posdb
