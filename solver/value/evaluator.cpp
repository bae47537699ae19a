#include "solver/value/evaluator.h"

#include <fmt/format.h>

#include <algorithm>

#include "generator/symmetry/canonical.h"
#include "solver/value/graph_evaluator.h"
#include "solver/value/region.h"
#include "solver/value/region_evaluator.h"

namespace posdb::value {
namespace {

/// Where each site of a smaller game lies in a larger: at the same column and row, or else at the
/// same number. Nothing if it does not fit.
std::optional<std::vector<int>> sites_within(const Game& part, const Game& whole) {
  const Board small = part.spec().board;
  const Board large = whole.spec().board;
  const bool has_cells = small != Board{} && large != Board{};
  std::vector<int> sites;
  for (int site = 0; site < part.sites(); ++site) {
    if (has_cells ? !large.contains(small.x(site), small.y(site)) : site >= whole.sites())
      return std::nullopt;
    sites.push_back(has_cells ? large.cell(small.x(site), small.y(site)) : site);
  }
  return sites;
}

/// Whether the moves of the smaller game bar each other just as they would on those sites of the
/// larger.
bool conflicts_alike(const Structure& part, const Structure& whole, const std::vector<int>& sites) {
  if (whole.impartial && !part.impartial) return false;
  if (!whole.conflicts) return part.only_overlaps_bar;
  if (!part.conflicts) return false;
  const auto& [graph, exclusion] = *part.conflicts;
  for (int v = 0; v < graph.size(); ++v) {
    for (int w = 0; w < v; ++w) {
      if (graph.adjacent(v, w) != whole.conflicts->graph.adjacent(sites[v], sites[w])) return false;
    }
  }
  return exclusion.owner == whole.conflicts->exclusion.owner &&
         exclusion.opponent == whole.conflicts->exclusion.opponent;
}

/// For a game whose moves are the vertices of a graph of conflicts.
class ConflictEvaluator final : public Evaluator {
 public:
  /// `pieces` has the sites of each vertex.
  ConflictEvaluator(const Game& game, const Barred& barred, std::vector<CellSet> pieces,
                    const Conflicts& conflicts, std::unique_ptr<GraphEvaluator> inner)
      : game_(game),
        barred_(barred),
        pieces_(std::move(pieces)),
        regions_(conflicts.exclusion, conflicts.graph),
        inner_(std::move(inner)) {}

  ValueId value(const Position& position) override {
    const Region<CellSet> open = open_in(position);
    return inner_->value(open.left, open.right);
  }

  std::vector<Component> components(const Position& position) override {
    std::vector<Component> found;
    regions_.split(open_in(position), [&](const Region<CellSet>& region) {
      CellSet sites;
      for (const int v : region.left | region.right) sites |= pieces_[v];
      found.push_back({sites, inner_->value(region.left, region.right)});
    });
    return found;
  }

  std::optional<ValueId> value_of_part(const Game& part) override {
    const std::optional<std::vector<int>> sites = sites_within(part, game_);
    if (!sites || !conflicts_alike(part.structure(), game_.structure(), *sites))
      return std::nullopt;
    std::array<CellSet, 2> open;
    for (const Side side : kSides) {
      for (const Move& move : part.rules().moves(part.start(), side)) {
        CellSet piece;
        for (const Change change : move) piece.insert((*sites)[change.site]);
        const int vertex = vertex_of(piece);
        if (vertex == std::ssize(pieces_)) return std::nullopt;
        open[index(side)].insert(vertex);
      }
    }
    return inner_->value(open[0], open[1]);
  }

 private:
  int vertex_of(const CellSet& piece) const {
    return static_cast<int>(std::ranges::find(pieces_, piece) - pieces_.begin());
  }

  Region<CellSet> open_in(const Position& position) const {
    std::array<CellSet, 2> open;
    for (const Side side : kSides) {
      for (const Move& move : game_.rules().moves(position, side)) {
        if (barred_.allows(side, move)) open[index(side)].insert(vertex_of(move.sites()));
      }
    }
    return {open[0], open[1]};
  }

  const Game& game_;
  Barred barred_;
  std::vector<CellSet> pieces_;
  RegionRules<CellSet> regions_;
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

void check_has_values(const Game& game) {
  if (!has_values(game))
    throw InputError(fmt::format("{} has no value: {}; posdb solve gives its class",
                                 game.spec().name, why_no_values(game)));
}

std::unique_ptr<Evaluator> make_evaluator(const Game& game, Values& values, MemoryBudget& budget,
                                          const JobControl& control, const Barred& barred) {
  check_has_values(game);
  const GameSpec& spec = game.spec();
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
      game, barred, *pieces, conflicts,
      make_graph_evaluator(conflicts.exclusion, conflicts.graph, values, budget, control));
}

}  // namespace posdb::value
