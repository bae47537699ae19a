// Col, Snort and Node Kayles: players colour the vertices of a graph, and who cannot move loses.
// The three differ only in which colour may not stand beside a player's own.

#include <algorithm>
#include <mutex>

#include "generator/games/games.h"
#include "generator/rules/vertex_order.h"

namespace posdb {
namespace {

enum class Avoid : std::uint8_t { OwnColour, OtherColour };

class ColouringGame final : public Game {
 public:
  ColouringGame(const GameSpec& spec, SiteKind kind, Avoid avoid)
      : Game(spec, kind), graph_(Graph::joining(sites(), spec.groups)), avoid_(avoid) {
    for (int v = 0; v < sites(); ++v) neighbours_.push_back(CellSet::of(graph_.neighbours(v)));
  }

  bool legal(const Bitboards& boards) const override {
    return std::ranges::none_of(
        kSides, [&](Side side) { return boards[side].intersects(forbidden(boards, side)); });
  }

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
      return spec().misere ? stuck(sets, order, side) : sets.none();
    };
    return {illegal, has_won(Side::Left), has_won(Side::Right), sets.none()};
  }

  /// It takes a search, which a job needs several times and a query never.
  std::vector<int> site_order() const override {
    std::call_once(order_found_, [this] { order_ = narrow_order(graph_); });
    return order_;
  }

 private:
  /// In an impartial game both players use Left's colour.
  Side colour(Side side) const { return impartial() ? Side::Left : side; }
  Side avoided(Side side) const {
    return avoid_ == Avoid::OwnColour ? colour(side) : opponent(side);
  }

  /// The vertices beside a colour that `side` must avoid.
  CellSet forbidden(const Bitboards& boards, Side side) const {
    CellSet beside;
    for (const int v : boards[avoided(side)]) beside |= neighbours_[v];
    return beside;
  }

  /// The positions in which `v` is one of them.
  PositionSet forbidden(SetAlgebra& sets, int v, Side side) const {
    PositionSet beside = sets.none();
    for (const int w : neighbours_[v]) beside |= sets.is(w, stone(avoided(side)));
    return beside;
  }

  /// The positions in which `side` has no move.
  PositionSet stuck(SetAlgebra& sets, const std::vector<int>& order, Side side) const {
    PositionSet no_move = sets.all();
    for (const int v : order) no_move &= ~sets.is(v, kEmpty) | forbidden(sets, v, side);
    return no_move;
  }

  Graph graph_;
  Avoid avoid_;
  std::vector<CellSet> neighbours_;
  mutable std::once_flag order_found_;
  mutable std::vector<int> order_;
};

}  // namespace

GamePtr make_col(const GameSpec& spec) {
  return std::make_shared<ColouringGame>(spec, SiteKind::Cell, Avoid::OwnColour);
}

GamePtr make_snort(const GameSpec& spec) {
  return std::make_shared<ColouringGame>(spec, SiteKind::Cell, Avoid::OtherColour);
}

GamePtr make_node_kayles(const GameSpec& spec) {
  return std::make_shared<ColouringGame>(spec, SiteKind::SharedCell, Avoid::OwnColour);
}

}  // namespace posdb
