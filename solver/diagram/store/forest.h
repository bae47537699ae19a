#pragma once

#include <deque>
#include <span>

#include "solver/diagram/store/record_set.h"
#include "solver/diagram/store/scoring.h"

namespace posdb::diagram {

/// One level's nodes. A node is its children, one for each state of the level. `Width` is the
/// number of states: 3 for a cell and 9 for twins; 2 or dynamic in an impartial game.
template <std::size_t Width>
class Nodes {
 public:
  static constexpr std::size_t kExtent = Width;
  static constexpr bool kPartisan = Width == 3 || Width == kTwinStates.size();

  explicit Nodes(const RecordSet& set) : view_(set.view()), shape_(set.shape()) {}

  std::size_t width() const { return Width == std::dynamic_extent ? shape_.ids : Width; }
  bool is_constant(NodeId id) const { return record(id) < shape_.reserved; }

  /// The state in the mirror.
  static constexpr std::size_t turned(std::size_t state) {
    return kPartisan ? kMirrorStates[state] : state;
  }

  // These two are good only until the storage grows.

  void prefetch(NodeId id) const {
    posdb::prefetch(view_.low + start(id));
    posdb::prefetch(view_.low + start(id) + width() - 1);  // A node may straddle two cache lines.
  }

  /// Calls `take(state, child)` for each state.
  template <class Take>
  [[gnu::always_inline]] void for_each_child(NodeId id, Take take) const {
    const std::uint64_t flag = bits(id) & kMirrored;
    const std::uint8_t* const places = kPlaces[flag / kMirrored].data();
    const std::size_t states = width();
    const auto each = [&](auto id_at) {
#pragma GCC unroll 9
      for (std::size_t state = 0; state < states; ++state) {
        const NodeId held = id_at(kPartisan && state > 0 ? places[state] : state);
        take(state, !kPartisan && is_constant(id) ? id : mirror_if(flag, held));
      }
    };
    const RecordSet::Word* const row = view_.low + start(id);
    if (view_.high != nullptr) [[unlikely]]
      return each([&](std::size_t place) { return view_.id(start(id) + place); });
    each([&](std::size_t place) { return NodeId{row[place]}; });
  }

 private:
  /// Where a state's child is held: for a node, and for its mirror.
  static constexpr std::array kPlaces = {
      std::array<std::uint8_t, kTwinStates.size()>{0, 1, 2, 3, 4, 5, 6, 7, 8}, kMirrorStates};

  std::size_t start(NodeId id) const { return (record(id) & view_.row_mask) * width(); }

  RecordSet::View view_;
  RecordSet::Shape shape_;
};

/// Every diagram that a job has made, each stored once. No site is skipped, so a node needs no
/// label; only a constant diagram ends early. Below the last level there are only constants.
class Forest {
 public:
  /// `base` is as in RecordSet::Shape.
  Forest(const Game& game, SiteOrder order, bool counts_moves, std::uint64_t base,
         MemoryBudget& budget);

  const SiteOrder& order() const { return order_; }
  const Levels& levels() const { return levels_; }
  const Scoring& scoring() const { return scoring_; }
  /// Whether a subgame is to be solved as its mirror. That takes the sides' moves to be alike.
  bool turns(Scores subgame) const {
    return moves_mirror_ && mirror(subgame.second) < subgame.first;
  }
  RecordSet& set(std::size_t level) { return sets_[level]; }
  /// Whether an id from outside names a diagram of this level, or a constant below the last.
  bool has(std::size_t level, NodeId id) const;

  /// Calls `body` with a level's Nodes.
  template <class Body>
  void with_nodes(std::size_t level, Body body) const {
    if (levels_[level].states == 2) return body(Nodes<2>(sets_[level]));
    if (order_.kind != SiteKind::Cell) return body(Nodes<std::dynamic_extent>(sets_[level]));
    levels_[level].is_twin() ? body(Nodes<kTwinStates.size()>(sets_[level]))
                             : body(Nodes<3>(sets_[level]));
  }

  /// The first `count` ids are of `level`. Makes ids[state * count + i] the child of ids[i].
  void split(std::size_t level, std::span<NodeId> ids, std::size_t count) const;

 private:
  SiteOrder order_;
  Levels levels_;
  Scoring scoring_;
  bool moves_mirror_;
  std::deque<RecordSet> sets_;
};

}  // namespace posdb::diagram
