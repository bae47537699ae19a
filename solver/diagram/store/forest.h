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

/// The same for twin cells that change places in the mirror: see kTwinStates.
struct TwinShape {
  static constexpr std::size_t kExtent = kTwinStates.size();
  static constexpr std::size_t width() { return kExtent; }
  static constexpr std::size_t mirror_if(std::uint32_t flag, std::size_t state) {
    return kStates[flag / kMirrored][state];
  }

 private:
  static constexpr auto kStates = [] {
    std::array<std::array<std::uint8_t, kExtent>, 2> states{};
    for (std::uint8_t state = 0; state < kExtent; ++state) {
      const auto [first, second] = kTwinStates[state];
      states[0][state] = state;
      states[1][state] =
          twin_state(mirrored(SiteKind::Cell, second), mirrored(SiteKind::Cell, first));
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

/// Every diagram that a job has made, each stored once. A node is its sub-diagrams, one for each
/// state of the first remaining site. No site is skipped, so a node needs no label; only a constant
/// diagram ends early. Threads share a forest, each through its own Operations.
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
    return width_ == TwinShape::width() ? body(TwinShape{}) : body(PartisanShape{});
  }

  /// For Scores or Operands.
  template <class Two>
  void prefetch(Two both) const {
    for (const NodeId id : {both.first, both.second}) {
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
  template <class Shape, class Two>
  Two child(Shape shape, Two both, std::size_t state) const {
    return {child(shape, both.first, state), child(shape, both.second, state)};
  }
  template <class Diagrams>
  Diagrams child(Diagrams diagrams, std::size_t state) const {
    return with_shape([&](auto shape) { return child(shape, diagrams, state); });
  }

  /// Fills `parts` with a row for each of `wholes`: its children for `states`. Uses all threads.
  void split(std::span<const Scores> wholes, std::span<const std::size_t> states,
             std::span<Scores> parts) const;

  RecordSet& nodes() { return nodes_; }
  OperationCache& cache() { return cache_; }

 private:
  bool partisan_;
  bool counts_moves_;
  std::size_t width_;
  Score top_;
  RecordSet nodes_;
  OperationCache cache_;
};

}  // namespace posdb::diagram
