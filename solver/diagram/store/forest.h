#pragma once

#include "solver/diagram/store/levels.h"
#include "solver/diagram/store/operation_cache.h"
#include "solver/diagram/store/record_set.h"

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

/// The same for pairs of cells that change places in the mirror: see kPairStates.
struct PairShape {
  static constexpr std::size_t kExtent = kPairStates.size();
  static constexpr std::size_t width() { return kExtent; }
  static constexpr std::size_t mirror_if(std::uint32_t flag, std::size_t state) {
    return kStates[flag / kMirrored][state];
  }

 private:
  static constexpr auto kStates = [] {
    std::array<std::array<std::uint8_t, kExtent>, 2> states{};
    for (std::uint8_t state = 0; state < kExtent; ++state) {
      const auto [first, second] = kPairStates[state];
      states[0][state] = state;
      states[1][state] =
          pair_state(mirrored(SiteKind::Cell, second), mirrored(SiteKind::Cell, first));
    }
    return states;
  }();
};

/// In an impartial game the states have no colour.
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
  /// All nodes are `width` wide; a level with fewer states repeats its first. Scores run from -top
  /// to top.
  Forest(MemoryBudget& budget, SiteKind kind, std::size_t width, Score top, bool counts_moves)
      : partisan_(kind == SiteKind::Cell),
        counts_moves_(counts_moves),
        width_(width),
        top_(top),
        nodes_(budget, width, width, top + 1),
        cache_(budget) {}

  std::size_t width() const { return width_; }
  bool counts_moves() const { return counts_moves_; }
  Score top() const { return top_; }
  bool is_constant(NodeId id) const { return record(id) <= static_cast<std::uint32_t>(top_); }

  /// Calls `body` with the forest's shape, so that the common one is known at compile time.
  template <class Body>
  decltype(auto) with_shape(Body body) const {
    if (!partisan_) return body(ImpartialShape{width_});
    return width_ == PairShape::width() ? body(PairShape{}) : body(PartisanShape{});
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

  /// Fills `parts` with a row for each pair: its children for `states`. Uses all threads.
  void split(std::span<const Pair> pairs, std::span<const std::size_t> states,
             std::span<Pair> parts) const;

  RecordTable& nodes() { return nodes_; }
  OperationCache& cache() { return cache_; }

 private:
  bool partisan_;
  bool counts_moves_;
  std::size_t width_;
  Score top_;
  RecordTable nodes_;
  OperationCache cache_;
};

}  // namespace posdb::diagram
