// Col, Snort and Node Kayles: players colour the vertices of a graph, and who cannot move loses.
// The three differ only in whom a stone keeps off the vertices beside it.

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "generator/families/families.h"
#include "generator/game/explanation.h"
#include "generator/symmetry/canonical.h"
#include "generator/symmetry/vertex_order.h"

namespace posdb {
namespace {

class ColouringGame final : public Game {
 public:
  ColouringGame(const GameSpec& spec, SiteKind kind, Exclusion exclusion)
      : Game(spec, kind), conflicts_{Graph::joining(sites(), spec.groups), exclusion} {
    for (int v = 0; v < sites(); ++v)
      neighbours_.push_back(CellSet::of(conflicts_.graph.neighbours(v)));
  }

  bool legal(const Bitboards& boards) const override {
    return std::ranges::none_of(
        kSides, [&](Side side) { return boards[side].intersects(forbidden(boards, side)); });
  }

  bool can_be_drawn() const override { return false; }

  std::vector<Move> moves(const Bitboards& boards, Side side) const override {
    return placements(CellSet::first(sites()) - boards.occupied() - forbidden(boards, side),
                      stone(colour(side)));
  }

  Endings endings(SetAlgebra& sets) const override {
    const std::vector<int> order = site_order();  // In which the partial sets stay small too.
    PositionSet illegal = sets.none();
    for (const int v : order) {
      for (const Side side : kSides) {
        illegal |= sets.is(v, stone(colour(side))) & forbidden(sets, v, side);
      }
    }
    const auto has_won = [&](Side side) {
      return spec().misere ? without_move(sets, order, side) : sets.none();
    };
    return {illegal, has_won(Side::Left), has_won(Side::Right), sets.none()};
  }

  /// It takes a search, which a job needs several times and a query never.
  std::vector<int> site_order() const override {
    std::call_once(order_found_, [this] { order_ = narrow_order(conflicts_.graph); });
    return order_;
  }

  bool last_move_wins() const override { return true; }
  const Conflicts* conflicts() const override { return &conflicts_; }
  std::string_view other_alphabet() const override { return "BR."; }

  Geometry geometry() const override { return Geometry::of_graph(conflicts_.graph, spec().board); }

  std::vector<int> symmetry_key(const Position& position) const override {
    return canonical_key(conflicts_.graph, {position.begin(), position.end()});
  }

  Wording wording() const override {
    Wording words{.bans = {ban()}, .endings = {stuck_in_words(stuck())}};
    for (const Side side : kSides)
      words.moves[index(side)] = fmt::format("places {} on an empty {}",
                                             letters()[stone(colour(side))], site_in_words(spec()));
    return words;
  }

  Reason why_illegal(const Position& position) const override {
    const Bitboards boards = encoder().encode(position);
    CellSet clashing;
    for (const Side side : kSides) clashing |= boards[side] & forbidden(boards, side);
    return {clashing.empty() ? "" : ban(), clashing};
  }

 private:
  std::string ban() const {
    const Exclusion exclusion = conflicts_.exclusion;
    if (exclusion.owner && exclusion.opponent) return "no stone may be next to another";
    return exclusion.owner ? "no stone may be next to one of its own colour"
                           : "no stone may be next to one of the other colour";
  }

  /// In an impartial game both players use Left's colour.
  Side colour(Side side) const { return impartial() ? Side::Left : side; }

  /// The vertices beside a colour that `side` must avoid.
  CellSet forbidden(const Bitboards& boards, Side side) const {
    CellSet beside;
    for (const Side owner : kSides) {
      if (!conflicts_.exclusion.bars(owner, side)) continue;
      for (const int v : boards[owner]) beside |= neighbours_[v];
    }
    return beside;
  }

  /// The positions in which `v` is one of them.
  PositionSet forbidden(SetAlgebra& sets, int v, Side side) const {
    PositionSet beside = sets.none();
    for (const Side owner : kSides) {
      if (owner != colour(owner) || !conflicts_.exclusion.bars(owner, side)) continue;
      for (const int w : neighbours_[v]) beside |= sets.is(w, stone(owner));
    }
    return beside;
  }

  /// The positions in which `side` has no move.
  PositionSet without_move(SetAlgebra& sets, const std::vector<int>& order, Side side) const {
    PositionSet no_move = sets.all();
    for (const int v : order) no_move &= ~sets.is(v, kEmpty) | forbidden(sets, v, side);
    return no_move;
  }

  Conflicts conflicts_;
  std::vector<CellSet> neighbours_;
  mutable std::once_flag order_found_;
  mutable std::vector<int> order_;
};

}  // namespace

GamePtr make_colouring_game(const GameSpec& spec, SiteKind kind, Exclusion exclusion) {
  return std::make_shared<ColouringGame>(spec, kind, exclusion);
}

GamePtr make_col(const GameSpec& spec) {
  return make_colouring_game(spec, SiteKind::Cell, {.owner = true});
}

GamePtr make_snort(const GameSpec& spec) {
  return make_colouring_game(spec, SiteKind::Cell, {.opponent = true});
}

GamePtr make_node_kayles(const GameSpec& spec) {
  return make_colouring_game(spec, SiteKind::SharedCell, {.owner = true, .opponent = true});
}

}  // namespace posdb
