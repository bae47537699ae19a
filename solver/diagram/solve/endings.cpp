#include "solver/diagram/solve/endings.h"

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
    NodeId higher{};
    maximum(worker_, 0, {{&a, 1}, {&b, 1}}, {&higher, 1});
    return higher;
  }
  NodeId min(NodeId a, NodeId b) { return mirror(max(mirror(a), mirror(b))); }
  NodeId better(Side side, NodeId a, NodeId b) {
    return side == Side::Left ? max(a, b) : min(a, b);
  }

  /// Left's score, if `side` has this one.
  static Score for_left(Side side, Score own) { return side == Side::Left ? own : -own; }

  /// The diagram that gives `side` a score on the set, and the worst elsewhere.
  NodeId score_on(Side side, PositionSet set, Score own) {
    return paint(set, for_left(side, own), for_left(side, -top_));
  }

  /// For each position, the best for `side` that `scores` gives to those that its moves lead to.
  NodeId best_after_move(Side side, NodeId scores) {
    const NodeId worst = diagram::constant(for_left(side, -top_));
    NodeId best = worst;
    for (std::size_t level = levels_.size(); level-- > 0;) {
      for (Level::Placement move : levels_[level].placements[index(side)]) {
        move.further.insert(move.further.begin(), level);
        NodeId moved = scores;
        read_after(worker_, 0, move, worst, {&moved, 1});
        best = better(side, best, moved);
      }
    }
    return best;
  }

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

/// What the endings give `side` moving first, where play is over; and elsewhere the best for it.
NodeId final_scores(DiagramSets& sets, const Scoring& scoring, const Endings& endings, Side side) {
  const PositionSet won = side == Side::Left ? endings.left_has_won : endings.right_has_won;
  NodeId scores = sets.score_on(side, ~endings.over | endings.illegal, scoring.top);
  for (const auto& [set, own] :
       {std::pair(won, scoring.win), {endings.drawn, 0}, {sets.all(), -scoring.win}})
    scores = sets.better(side, scores, sets.score_on(side, set, own));
  return scores;
}

NodeId options_of(const Game& game, DiagramSets& sets, const Scoring& scoring,
                  const Endings& endings, Side side) {
  // A side starts out as the loser, until something offers more.
  NodeId best = sets.score_on(side, sets.all(), scoring.as_option(-scoring.win));
  const auto add = [&](PositionSet set, Score own) {
    best = sets.better(side, best, sets.score_on(side, set, scoring.as_option(own)));
  };
  add(endings.illegal, scoring.highest);
  if (!game.formulas().stops_at_end) {
    add(side == Side::Left ? endings.left_has_won : endings.right_has_won, scoring.already_won);
    add(endings.drawn, 0);
    return best;
  }
  add(endings.over, scoring.highest);
  if (game.rules().stuck() != Result::Loss) {
    const NodeId can_move =
        sets.best_after_move(side, sets.score_on(side, ~endings.illegal, scoring.top));
    const PositionSet lowest_for_left = ~PositionSet(sets, bits(can_move));
    add(side == Side::Left ? lowest_for_left : ~lowest_for_left,
        static_cast<Score>(game.rules().stuck()) * scoring.win);
  }
  return sets.better(
      side, best, sets.best_after_move(side, final_scores(sets, scoring, endings, opponent(side))));
}

}  // namespace

Scores options_from_endings(const Game& game, const Position& root, Worker& worker) {
  const Scoring& scoring = worker.forest().scoring();
  DiagramSets sets(root, worker);
  const Endings endings = game.formulas().endings(sets);
  return {options_of(game, sets, scoring, endings, Side::Left),
          options_of(game, sets, scoring, endings, Side::Right)};
}

Scores restore_endings(const Game& game, const Position& root, Worker& worker, Scores solved) {
  if (!game.formulas().stops_at_end) return solved;
  const Scoring& scoring = worker.forest().scoring();
  DiagramSets sets(root, worker);
  const Endings endings = game.formulas().endings(sets);
  return {sets.min(solved.first, final_scores(sets, scoring, endings, Side::Left)),
          sets.max(solved.second, final_scores(sets, scoring, endings, Side::Right))};
}

Scores hide_endings(const Game& game, const Position& root, Worker& worker, Scores table) {
  if (!game.formulas().stops_at_end) return table;
  const Score highest = worker.forest().scoring().highest;
  DiagramSets sets(root, worker);
  const PositionSet over = game.formulas().endings(sets).over;
  return {sets.max(table.first, sets.score_on(Side::Left, over, highest)),
          sets.min(table.second, sets.score_on(Side::Right, over, highest))};
}

}  // namespace posdb::diagram
