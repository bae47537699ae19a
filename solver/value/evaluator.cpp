#include "solver/value/evaluator.h"

#include <fmt/format.h>

#include <algorithm>

#include "generator/symmetry/canonical.h"
#include "solver/value/graph_evaluator.h"
#include "solver/value/region_evaluator.h"

namespace posdb::value {
namespace {

/// For a game whose moves are the vertices of a graph of conflicts.
class ConflictEvaluator final : public Evaluator {
 public:
  /// `pieces` has the sites of each vertex.
  ConflictEvaluator(const Game& game, const Barred& barred, std::vector<CellSet> pieces,
                    std::unique_ptr<GraphEvaluator> inner)
      : game_(game), barred_(barred), pieces_(std::move(pieces)), inner_(std::move(inner)) {}

  ValueId value(const Position& position) override {
    std::array<CellSet, 2> open;
    for (const Side side : kSides) {
      for (const Move& move : game_.rules().moves(position, side)) {
        if (barred_.allows(side, move))
          open[index(side)].insert(
              static_cast<int>(std::ranges::find(pieces_, move.sites()) - pieces_.begin()));
      }
    }
    return inner_->value(open[0], open[1]);
  }

 private:
  const Game& game_;
  Barred barred_;
  std::vector<CellSet> pieces_;
  std::unique_ptr<GraphEvaluator> inner_;
};

/// For a game that knows its own nimbers.
class NimberEvaluator final : public Evaluator {
 public:
  NimberEvaluator(const Game& game, Values& values) : game_(game), values_(values) {}

  ValueId value(const Position& position) override {
    return values_.make(Simple{.nimber = game_.structure().nimber(position)});
  }

 private:
  const Game& game_;
  Values& values_;
};

/// The sites of each move, once each, along an order of the sites; or nothing if they are too many.
std::optional<std::vector<CellSet>> pieces_of(const Game& game, const std::vector<int>& order) {
  const std::array moves = {game.rules().placements(Side::Left),
                            game.rules().placements(Side::Right)};
  std::vector<CellSet> pieces;
  for (const int site : order) {
    for (const std::vector<Move>& own : moves) {
      for (const Move& move : std::ranges::equal_range(own, site, {}, &Move::site)) {
        if (std::ranges::count(pieces, move.sites()) == 0) pieces.push_back(move.sites());
        if (pieces.size() > kMaxSites) return std::nullopt;
      }
    }
  }
  return pieces;
}

/// Where the only rule is that pieces do not overlap, as with dominoes.
Conflicts overlaps(const Game& game, const std::vector<CellSet>& pieces) {
  Conflicts conflicts{Graph(static_cast<int>(pieces.size())),
                      {true, true, !game.structure().impartial}};
  for (int v = 0; v < conflicts.graph.size(); ++v) {
    for (int w = 0; w < v; ++w) {
      if (pieces[v].intersects(pieces[w])) conflicts.graph.add_edge(v, w);
    }
  }
  return conflicts;
}

}  // namespace

bool has_values(const Game& game) { return !game.spec().misere && game.structure().last_move_wins; }

std::string_view why_no_values(const Game& game) {
  if (game.structure().can_repeat)
    return "it is loopy: a position can come again, so that play may never end";
  return game.spec().misere ? "the theory of values does not hold in misère play"
                            : "the theory of values holds only for games that the last move wins";
}

std::unique_ptr<Evaluator> make_evaluator(const Game& game, Values& values, MemoryBudget& budget,
                                          const JobControl& control, const Barred& barred) {
  const GameSpec& spec = game.spec();
  if (!has_values(game))
    throw InputError(fmt::format("{} has no value: {}; posdb solve gives its class", spec.name,
                                 why_no_values(game)));
  const Structure& structure = game.structure();
  if (structure.nimber) {
    if (barred != Barred{})
      throw InputError(fmt::format("{} has no vertices to tint or remove", spec.name));
    return std::make_unique<NimberEvaluator>(game, values);
  }
  std::vector<int> order;
  std::optional<std::vector<CellSet>> pieces;
  if (structure.conflicts || structure.only_overlaps_bar) {
    order = spec.board == Board{} ? game.formulas().site_order() : spec.board.sweep();
    pieces = pieces_of(game, order);
  }
  if (!pieces) return make_region_evaluator(game.rules(), barred, values, budget, control);
  const std::optional<Conflicts>& declared = structure.conflicts;
  Conflicts conflicts = !declared
                            ? overlaps(game, *pieces)
                            : Conflicts{renumbered(declared->graph, order), declared->exclusion};
  conflicts.exclusion.sides_differ |= barred.sites[0] != barred.sites[1];
  return std::make_unique<ConflictEvaluator>(
      game, barred, *pieces,
      make_graph_evaluator(conflicts.exclusion, conflicts.graph, values, budget, control));
}

}  // namespace posdb::value
