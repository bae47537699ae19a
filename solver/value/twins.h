#pragma once

#include <algorithm>
#include <map>

#include "solver/value/region.h"

namespace posdb::value {

/// Vertices with the same neighbours, apart from each other, such as the leaves of a star. They are
/// interchangeable, so all that matters is how many of them each side may take.
template <class Set>
class Twins {
 public:
  explicit Twins(const Graph& graph) {
    for (const bool touching : {false, true}) {
      std::map<std::vector<int>, std::vector<int>> by_neighbours;
      for (int v = 0; v < graph.size(); ++v) {
        std::vector<int> around = graph.neighbours(v);
        if (touching) around.push_back(v);
        std::ranges::sort(around);
        by_neighbours[around].push_back(v);
      }
      for (const auto& [around, members] : by_neighbours) {
        if (members.size() < 2) continue;
        std::vector<Set>& firsts = firsts_.emplace_back(1);
        for (const int v : members) firsts.push_back(firsts.back() | only<Set>(v));
      }
    }
  }

  /// In each class come first the vertices of both sides, then Left's, and then Right's.
  Region<Set> sorted(Region<Set> region) const {
    for (const std::vector<Set>& firsts : firsts_) {
      const Region<Set> own = region.within(firsts.back());
      const int left = size_of(own.left);
      const int both = size_of(own.left & own.right);
      region.left = without(region.left, own.left) | firsts[left];
      region.right = without(region.right, own.right) | firsts[both] |
                     without(firsts[size_of(own.left | own.right)], firsts[left]);
    }
    return region;
  }

  /// The moves of a side, with one for each set of those that are alike.
  Set distinct_moves(const Region<Set>& region, Side mover) const {
    Set moves = region[mover];
    for (const std::vector<Set>& firsts : firsts_) {
      const Set own = moves & firsts.back();
      moves = without(moves, own);
      for (const Set& alike :
           {own & region[opponent(mover)], without(own, region[opponent(mover)])}) {
        if (alike != Set{}) moves |= only<Set>(lowest(alike));
      }
    }
    return moves;
  }

 private:
  std::vector<std::vector<Set>>
      firsts_;  ///< For each class, the sets of its first 0, 1, 2... members.
};

}  // namespace posdb::value
