#include "solver/diagram/rules.h"

#include <unordered_map>

#include "solver/diagram/scoring.h"

namespace posdb::diagram {
namespace {

/// Sets of positions as tables: the top score inside the set, and the bottom one outside.
class DiagramSets final : public SetAlgebra {
 public:
  DiagramSets(const Levels& levels, Operations& operations)
      : levels_(levels), operations_(operations), top_(operations.forest().top()) {}

  /// The table that scores `inside` on the set and `outside` elsewhere.
  NodeId paint(PositionSet set, Score inside, Score outside) {
    std::unordered_map<NodeId, NodeId> painted = {
        {diagram::constant(top_), diagram::constant(inside)},
        {diagram::constant(-top_), diagram::constant(outside)}};
    return paint(NodeId{set.handle()}, painted);
  }

  NodeId max(NodeId a, NodeId b) {
    const Pair operands{a, b};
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
    const std::size_t level = std::ranges::find(levels_.sites, site) - levels_.sites.begin();
    NodeId table = make([&](std::size_t child) {
      return NodeId{constant(std::min(child, levels_.states[level] - 1) == state)};
    });
    for (std::size_t above = 0; above < level; ++above) {
      table = make([&](std::size_t /*child*/) { return table; });
    }
    return bits(table);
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
  Operations& operations_;
  Score top_;
};

}  // namespace

Score top_score(const Game& game) {
  return game.can_be_illegal() ? Scoring::kIllegal : Scoring::kWin;
}

Pair scores_from_endings(const Game& game, Workshop& workshop) {
  Pair root{};
  workshop.run(1, [&](Workshop::Worker& worker, std::size_t /*task*/) {
    DiagramSets sets(workshop.levels(), worker.operations);
    const Endings endings = game.endings(sets);
    const Score top = workshop.forest().top();
    // A side that has not won starts out as the loser, until some move offers more.
    const auto scores = [&](PositionSet won, int sign) {
      const auto better = [&](NodeId a, NodeId b) {
        return sign > 0 ? sets.max(a, b) : sets.min(a, b);
      };
      const Score win = sign * Scoring::kWin;
      return better(better(sets.paint(won, win, -win), sets.paint(endings.drawn, 0, -win)),
                    sets.paint(endings.illegal, sign * top, -win));
    };
    root = {scores(endings.left_has_won, 1), scores(endings.right_has_won, -1)};
  });
  return root;
}

}  // namespace posdb::diagram
