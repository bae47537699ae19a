#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "generator/symmetry/canonical.h"
#include "solver/value/region.h"

namespace posdb::value {

/// Moves a region to a standard place, where that is cheap: by the graph's automorphisms, and on
/// graphs like paths and grids by sliding it along.
template <class Set>
class RegionSymmetry {
 public:
  explicit RegionSymmetry(const Graph& graph) : bytes_((graph.size() + 7) / 8) {
    constexpr int kWorthIt = 13;
    constexpr std::size_t kMostAutomorphisms = kWords<Set> <= 2 ? 48 : 4;
    constexpr std::size_t kMostOffsets = 2;
    if (graph.size() < kWorthIt) return;
    for (const std::vector<int>& images : automorphisms(graph, kMostAutomorphisms)) {
      std::vector<Set>& lookup = lookups_.emplace_back(256 * bytes_);
      for (int v = 0; v < graph.size(); ++v) {
        Set* const row = &lookup[256 * (v / 8)];
        for (int bit = 1 << v % 8, lower = 0; lower < bit; ++lower)
          row[bit + lower] = row[lower] | only<Set>(images[v]);
      }
    }
    std::map<int, Set> by_offset;
    for (const auto& edge : graph.edges()) by_offset[edge[1] - edge[0]] |= only<Set>(edge[0]);
    if (by_offset.size() <= kMostOffsets) offsets_.assign(by_offset.begin(), by_offset.end());
  }

  /// A region with the same value; or with its negative, if `negated` comes back true.
  Region<Set> standard(const Region<Set>& region, bool& negated) const {
    const Set vertices = region.left | region.right;
    Region<Set> best;
    Set best_vertices{};
    const auto consider = [&](const Set& image, auto move) {
      const int places = slide(image);
      const Set moved = lowered(image, places);
      if (best_vertices != Set{} && less(best_vertices, moved)) return;
      Region<Set> candidate{moved, moved};
      if (region.left != region.right)
        candidate = {lowered(move(region.left), places), lowered(move(region.right), places)};
      const bool swapped = less(candidate.right, candidate.left);
      if (swapped) std::swap(candidate.left, candidate.right);
      if (moved == best_vertices &&
          !(candidate.left == best.left ? less(candidate.right, best.right)
                                        : less(candidate.left, best.left)))
        return;
      best = candidate;
      best_vertices = moved;
      negated = swapped;
    };
    consider(vertices, [](const Set& set) { return set; });
    for (const std::vector<Set>& lookup : lookups_) {
      const auto move = [&](const Set& set) {
        Set image{};
        for (std::size_t i = 0; i < bytes_; ++i)
          image |= lookup[256 * i + (word(set, i / 8) >> 8 * (i % 8) & 255)];
        return image;
      };
      consider(move(vertices), move);
    }
    return best;
  }

 private:
  /// How far down the vertices can be renumbered and keep just the same edges among them.
  int slide(const Set& vertices) const {
    if (offsets_.empty()) return 0;
    const int most = lowest(vertices);
    for (int places = most; places > std::max(0, most - offsets_.back().first); --places) {
      const bool same_edges = std::ranges::all_of(offsets_, [&](const auto& offset) {
        const Set pairs = vertices & lowered(vertices, offset.first);
        return lowered(pairs & offset.second, places) == (lowered(pairs, places) & offset.second);
      });
      if (same_edges) return places;
    }
    return 0;
  }

  std::size_t bytes_;
  std::vector<std::vector<Set>> lookups_;     ///< For each automorphism, the image of each byte.
  std::vector<std::pair<int, Set>> offsets_;  ///< The vertices v that have an edge to v + offset.
};

}  // namespace posdb::value
