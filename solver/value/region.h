#pragma once

#include <vector>

#include "generator/encoding/hashing.h"
#include "generator/encoding/outcome.h"
#include "generator/game/structure.h"
#include "generator/graph/graph.h"
#include "solver/value/vertex_set.h"

namespace posdb::value {

/// All that matters of a position in a colouring game: the vertices that each side may still take.
template <class Set>
struct Region {
  Set left{};
  Set right{};

  const Set& operator[](Side side) const { return side == Side::Left ? left : right; }
  Region within(const Set& vertices) const { return {left & vertices, right & vertices}; }
  bool operator==(const Region&) const = default;

  std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < kWords<Set>; ++i) {
      hash = ((hash ^ word(left, i)) * kGoldenRatio + word(right, i)) * 0xC2B2AE3D27D4EB4F;
      hash ^= hash >> 32;
    }
    return hash;
  }
};

/// The moves that a game's Conflicts allow, on regions.
template <class Set>
class RegionRules {
 public:
  RegionRules(Exclusion exclusion, const Graph& graph)
      : exclusion_(exclusion), closed_(graph.size()) {
    for (int v = 0; v < graph.size(); ++v) {
      closed_[v] = only<Set>(v);
      for (const int w : graph.neighbours(v)) closed_[v] |= only<Set>(w);
      all_ |= closed_[v];
    }
  }

  bool impartial() const { return exclusion_.impartial(); }
  Region<Set> start() const { return {all_, all_}; }

  Region<Set> after(const Region<Set>& region, Side mover, int v) const {
    const auto loses = [&](Side side) {
      return exclusion_.bars(mover, side) ? closed_[v] : only<Set>(v);
    };
    return {without(region.left, loses(Side::Left)), without(region.right, loses(Side::Right))};
  }

  /// Calls `visit` on each part that no move in another can affect. An edge counts only if a move
  /// at one end can still forbid one at the other.
  template <class Visit>
  void split(const Region<Set>& region, Visit visit) const {
    const auto hit_by = [&](const Set& own, const Set& other) {
      return (exclusion_.owner ? own : Set{}) | (exclusion_.opponent ? other : Set{});
    };
    const Set hit_by_left = hit_by(region.left, region.right);
    const Set hit_by_right = hit_by(region.right, region.left);
    for (Set rest = region.left | region.right; rest != Set{};) {
      Set part = only<Set>(lowest(rest));
      for (Set fresh = part; fresh != Set{} && part != rest;) {
        Set by_left{};
        Set by_right{};
        for_each(fresh & region.left, [&](int v) { by_left |= closed_[v]; });
        if (!impartial()) for_each(fresh & region.right, [&](int v) { by_right |= closed_[v]; });
        fresh = without((by_left & hit_by_left) | (by_right & hit_by_right), part);
        part |= fresh;
      }
      visit(region.within(part));
      rest = without(rest, part);
    }
  }

 private:
  Exclusion exclusion_;
  std::vector<Set> closed_;  ///< A vertex and its neighbours.
  Set all_{};
};

}  // namespace posdb::value
