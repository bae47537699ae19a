#include "solver/diagram/solve/rules.h"

#include <unordered_map>

#include "solver/diagram/store/scoring.h"

namespace posdb::diagram {
namespace {

/// Sets of positions as diagrams: the top score inside the set, and the bottom one outside.
class DiagramSets final : public SetAlgebra {
 public:
  DiagramSets(const Levels& levels, const Position& root, Operations& operations)
      : levels_(levels), root_(root), operations_(operations), top_(operations.forest().top()) {}

  /// The diagram that scores `inside` on the set and `outside` elsewhere.
  NodeId paint(PositionSet set, Score inside, Score outside) {
    std::unordered_map<NodeId, NodeId> painted = {
        {diagram::constant(top_), diagram::constant(inside)},
        {diagram::constant(-top_), diagram::constant(outside)}};
    return paint(NodeId{set.handle()}, painted);
  }

  NodeId max(NodeId a, NodeId b) {
    const Operands operands{a, b};
    operations_.max({&operands, 1}, {&a, 1});
    return a;
  }
  NodeId min(NodeId a, NodeId b) { return mirror(max(mirror(a), mirror(b))); }

 private:
  Handle constant(bool everything) override {
    return bits(diagram::constant(everything ? top_ : -top_));
  }
  Handle unite(Handle a, Handle b) override { return bits(max(NodeId{a}, NodeId{b})); }
  Handle intersect(Handle a, Handle b) override { return bits(min(NodeId{a}, NodeId{b})); }
  Handle complement(Handle a) override { return bits(paint({*this, a}, -top_, top_)); }

  Handle literal(int site, State state) override {
    const auto level = std::ranges::find_if(
        levels_, [&](const Level& one) { return std::ranges::count(one.sites, site) > 0; });
    if (level == levels_.end()) return constant(root_[site] == state);
    NodeId set = make([&](std::size_t child) {
      child = child < level->states ? child : 0;
      return NodeId{
          constant(state == (level->is_twin() ? kTwinStates[child][site == level->sites[0] ? 0 : 1]
                                              : child))};
    });
    for (auto above = levels_.begin(); above != level; ++above) {
      set = make([&](std::size_t /*child*/) { return set; });
    }
    return bits(set);
  }

  template <class ChildOf>
  NodeId make(ChildOf child_of) {
    std::vector<NodeId> children(operations_.forest().width());
    for (std::size_t state = 0; state < children.size(); ++state) children[state] = child_of(state);
    NodeId made{};
    operations_.make(children, {&made, 1});
    return made;
  }

  NodeId paint(NodeId id, std::unordered_map<NodeId, NodeId>& painted) {
    if (const auto found = painted.find(id); found != painted.end()) return found->second;
    operations_.control().check();
    const NodeId made = make(
        [&](std::size_t state) { return paint(operations_.forest().child(id, state), painted); });
    painted.emplace(id, made);
    return made;
  }

  const Levels& levels_;
  const Position& root_;
  Operations& operations_;
  Score top_;
};

}  // namespace

Scores scores_from_endings(const Game& game, const Position& root, const Scoring& scoring,
                           Crew& crew) {
  Scores subgame{};
  crew.run(1, [&](Crew::Worker& worker, std::size_t /*task*/) {
    DiagramSets sets(crew.levels(), root, worker.operations);
    const Endings endings = game.endings(sets);
    // A side that has not won starts out as the loser, until some move offers more.
    const auto scores = [&](PositionSet won, int sign) {
      const auto better = [&](NodeId a, NodeId b) {
        return sign > 0 ? sets.max(a, b) : sets.min(a, b);
      };
      const auto where = [&](PositionSet set, Score score) {
        return sets.paint(set, sign * score, -sign * scoring.win);
      };
      return better(better(where(won, scoring.already_won), where(endings.drawn, 0)),
                    where(endings.illegal, scoring.top));
    };
    subgame = {scores(endings.left_has_won, 1), scores(endings.right_has_won, -1)};
  });
  return subgame;
}

}  // namespace posdb::diagram
