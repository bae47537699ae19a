#pragma once

#include "generator/position.h"
#include "solver/diagram/operation_cache.h"
#include "solver/diagram/record_table.h"

namespace posdb::diagram {

/// The shape of a node in a partisan game: an empty cell, Left's stone, Right's stone.
struct PartisanShape {
  static constexpr std::size_t kExtent = 3;
  static constexpr std::size_t width() { return kExtent; }
  /// The state, after mirroring if `flag` is kMirrored.
  static constexpr std::size_t mirror_if(std::uint32_t flag, std::size_t state) {
    return state == kEmpty ? state : state ^ (flag | flag >> 1);
  }
};

/// In an impartial game the states have no colour. All nodes are as wide as the widest site.
struct ImpartialShape {
  static constexpr std::size_t kExtent = std::dynamic_extent;
  std::size_t states;
  constexpr std::size_t width() const { return states; }
  static constexpr std::size_t mirror_if(std::uint32_t /*flag*/, std::size_t state) {
    return state;
  }
};

/// Every table that a job has made, each stored once. A node is its sub-tables, one for each state
/// of the first remaining site. No site is skipped, so a node needs no label; only a constant table
/// ends early. Threads share a forest, each through its own Operations.
class Forest {
 public:
  /// Scores run from -top to top.
  Forest(MemoryBudget& budget, SiteKind kind, std::size_t width, Score top)
      : partisan_(kind == SiteKind::Cell),
        width_(width),
        top_(top),
        nodes_(budget, width, width, top + 1),
        cache_(budget) {}

  std::size_t width() const { return width_; }
  Score top() const { return top_; }
  bool is_constant(NodeId id) const { return record(id) <= static_cast<std::uint32_t>(top_); }

  /// Calls `body` with the forest's shape, so that the common one is known at compile time.
  template <class Body>
  decltype(auto) with_shape(Body body) const {
    return partisan_ ? body(PartisanShape{}) : body(ImpartialShape{width_});
  }

  void prefetch(Pair pair) const {
    for (const NodeId id : {pair.first, pair.second}) {
      posdb::prefetch(nodes_[record(id)]);
      posdb::prefetch(nodes_[record(id)] + width_ - 1);  // A node may straddle two cache lines.
    }
  }

  template <class Shape>
  NodeId child(Shape shape, NodeId id, std::size_t state) const {
    if (is_constant(id)) return id;
    const std::uint32_t flag = bits(id) & kMirrored;
    return mirror_if(flag, nodes_[record(id)][shape.mirror_if(flag, state)]);
  }
  template <class Shape>
  Pair child(Shape shape, Pair pair, std::size_t state) const {
    return {child(shape, pair.first, state), child(shape, pair.second, state)};
  }
  template <class Tables>
  Tables child(Tables tables, std::size_t state) const {
    return with_shape([&](auto shape) { return child(shape, tables, state); });
  }

  /// Fills `parts` with a row for each pair: its children for the first `states`. Uses all threads.
  void split(std::span<const Pair> pairs, std::size_t states, std::span<Pair> parts) const;

  RecordTable& nodes() { return nodes_; }
  OperationCache& cache() { return cache_; }

 private:
  bool partisan_;
  std::size_t width_;
  Score top_;
  RecordTable nodes_;
  OperationCache cache_;
};

}  // namespace posdb::diagram
