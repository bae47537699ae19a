#include "solver/diagram/solve/rules.h"

#include <algorithm>
#include <unordered_map>

#include "solver/diagram/store/operations.h"

namespace posdb::diagram {

namespace {

/// Sets of positions as diagrams: the top score inside the set, and the bottom one outside.
class DiagramSets final : public SetAlgebra {
 public:
  DiagramSets(const Position& root, Worker& worker)
      : root_(root),
        worker_(worker),
        levels_(worker.forest().levels()),
        top_(worker.forest().scoring().top) {}

  /// The diagram that scores `inside` on the set and `outside` elsewhere.
  NodeId paint(PositionSet set, Score inside, Score outside) {
    if (inside == top_ && outside == -top_) return NodeId{set.handle()};
    Painted painted(levels_.size() + 1, {{diagram::constant(top_), diagram::constant(inside)},
                                         {diagram::constant(-top_), diagram::constant(outside)}});
    return paint(0, NodeId{set.handle()}, painted);
  }

  NodeId max(NodeId a, NodeId b) {
    const Operands operands{a, b};
    maximum(worker_, 0, {&operands, 1}, {&a, 1});
    return a;
  }
  NodeId min(NodeId a, NodeId b) { return mirror(max(mirror(a), mirror(b))); }

 private:
  using Painted = std::vector<std::unordered_map<NodeId, NodeId>>;

  Handle constant(bool everything) override {
    return bits(diagram::constant(everything ? top_ : -top_));
  }
  Handle unite(Handle a, Handle b) override { return bits(max(NodeId{a}, NodeId{b})); }
  Handle intersect(Handle a, Handle b) override { return bits(min(NodeId{a}, NodeId{b})); }
  Handle complement(Handle a) override { return bits(paint({*this, a}, -top_, top_)); }

  Handle literal(int site, State state) override {
    const auto own = std::ranges::find_if(
        levels_, [&](const Level& one) { return std::ranges::count(one.sites, site) > 0; });
    if (own == levels_.end()) return constant(root_[site] == state);
    std::vector<NodeId> ids(own->states);
    for (std::size_t child = 0; child < ids.size(); ++child)
      ids[child] = NodeId{constant(
          state == (own->is_twin() ? kTwinStates[child][site == own->sites[0] ? 0 : 1] : child))};
    for (std::size_t level = own - levels_.begin(); join(worker_, level, ids, 1), level-- > 0;)
      ids.assign(levels_[level].states, NodeId{ids[0]});
    return bits(ids[0]);
  }

  NodeId paint(std::size_t level, NodeId id, Painted& painted) {
    if (const auto found = painted[level].find(id); found != painted[level].end())
      return found->second;
    std::vector<NodeId> ids(levels_[level].states, id);
    worker_.forest().split(level, ids, 1);
    for (NodeId& child : ids) child = paint(level + 1, child, painted);
    join(worker_, level, ids, 1);
    return painted[level][id] = ids[0];
  }

  const Position& root_;
  Worker& worker_;
  const Levels& levels_;
  Score top_;
};

}  // namespace

Scores options_from_endings(const Game& game, const Position& root, Worker& worker) {
  const Scoring& scoring = worker.forest().scoring();
  DiagramSets sets(root, worker);
  const Endings endings = game.endings(sets);
  // A side that has not won starts out as the loser, until some move offers more.
  const auto options = [&](PositionSet won, int sign) {
    const auto better = [&](NodeId a, NodeId b) {
      return sign > 0 ? sets.max(a, b) : sets.min(a, b);
    };
    const auto where = [&](PositionSet set, Score score) {
      return sets.paint(set, sign * scoring.as_option(score),
                        -sign * scoring.as_option(scoring.win));
    };
    return better(better(where(won, scoring.already_won), where(endings.drawn, 0)),
                  where(endings.illegal, scoring.highest));
  };
  return {options(endings.left_has_won, 1), options(endings.right_has_won, -1)};
}

}  // namespace posdb::diagram
