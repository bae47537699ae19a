// Hex. Left joins the top row to the bottom one, and Right the first column to the last.
//
//     a1 b1 c1        b2 touches a2 and c2, b1 and b3, c1 and a3.
//      a2 b2 c2
//       a3 b3 c3

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "generator/families/families.h"
#include "generator/families/placement_game.h"

namespace posdb {
namespace {

class Hex final : public PlacementGame {
 public:
  explicit Hex(const GameSpec& spec) : PlacementGame(spec), board_(spec.board) {
    for (int x = 0; x < board_.columns; ++x) {
      near_edge_.left.insert(board_.cell(x, 0));
      far_edge_.left.insert(board_.cell(x, board_.rows - 1));
    }
    for (int y = 0; y < board_.rows; ++y) {
      near_edge_.right.insert(board_.cell(0, y));
      far_edge_.right.insert(board_.cell(board_.columns - 1, y));
    }
  }

  /// The two sides' chains would have to cross.
  bool can_be_illegal() const override { return false; }
  bool can_be_drawn() const override { return false; }

  /// By diagonals from an acute corner: on 5x5, under a third of the nodes that rows give.
  std::vector<int> site_order() const override {
    std::vector<int> order = board_.sweep();
    std::ranges::stable_sort(order, {}, [&](int cell) {
      const int from_edge = is_square() ? std::min(board_.x(cell), board_.y(cell)) : 0;
      return std::pair(board_.x(cell) + board_.y(cell), from_edge);
    });
    return order;
  }

  int mirror_site(int cell) const override {
    return is_square() ? board_.cell(board_.y(cell), board_.x(cell)) : cell;
  }

  Geometry geometry() const override {
    return {Geometry::Shape::Hexagons, Graph(sites()), /*owned_borders=*/true};
  }
  std::string legend() const override {
    return spec().misere ? "X loses by joining top and bottom, O by joining left and right"
                         : "X joins top and bottom, O joins left and right";
  }
  std::string_view other_alphabet() const override { return "BW."; }
  bool allows_swap() const override { return true; }

  std::optional<Crossing> crossing() const override {
    Crossing crossing{Graph(sites()), {}};
    for (int cell = 0; cell < sites(); ++cell) {
      for (const int other : around(CellSet::only(cell)) & CellSet::first(sites()))
        crossing.touching.add_edge(cell, other);
      for (const Side side : kSides) {
        if (near_edge_[side].contains(cell)) crossing.borders[index(side)][0].push_back(cell);
        if (far_edge_[side].contains(cell)) crossing.borders[index(side)][1].push_back(cell);
      }
    }
    return crossing;
  }

  /// A half turn.
  std::vector<int> symmetry_key(const Position& position) const override {
    return std::min(std::vector<int>(position.begin(), position.end()),
                    std::vector<int>(position.rbegin(), position.rend()));
  }

  int stones_to_goal(const Bitboards& boards, Side side) const override {
    int stones = 0;
    for (CellSet allowed = boards[side]; stones < sites(); ++stones) {
      const CellSet joined = chain_within(allowed, side);
      if (joined.intersects(far_edge_[side])) break;
      allowed |=
          (around(joined) | near_edge_[side]) & (CellSet::first(sites()) - boards.occupied());
    }
    return stones;
  }

 private:
  bool is_square() const { return board_.columns == board_.rows; }

  /// The cells that touch some of `cells`, and perhaps some past the last row.
  CellSet around(const CellSet& cells) const {
    const CellSet east = (cells - far_edge_.right) << 1;
    const CellSet west = (cells - near_edge_.right) >> 1;
    return east | west | (cells | east) >> board_.columns | (cells | west) << board_.columns;
  }

  /// Those of `stones` that are joined to the side's near edge.
  CellSet chain_within(const CellSet& stones, Side side) const {
    CellSet chain = stones & near_edge_[side];
    for (CellSet before; chain != before;) {
      before = chain;
      chain |= stones & around(chain);
    }
    return chain;
  }

  std::string goal_in_words(Side side) const override {
    return side == Side::Left ? "a chain of X joins top and bottom"
                              : "a chain of O joins left and right";
  }

  bool reached(const CellSet& stones, Side side) const override {
    return chain_within(stones, side).intersects(far_edge_[side]);
  }

  /// Takes the cells out, the last first. Where one has a stone, it links all that it was linked
  /// to.
  PositionSet reached(SetAlgebra& sets, Side side) const override {
    const int near = sites();
    const int far = near + 1;
    // links[a][b]: the positions in which a and b touch, or stones that are taken out join them.
    std::vector<std::map<int, PositionSet>> links(far + 1);
    const auto link = [&](int a, int b, PositionSet where) {
      PositionSet& known = links[a].try_emplace(b, where).first->second;
      links[b].insert_or_assign(a, known |= where);
    };
    link(near, far, sets.none());
    for (const int cell : near_edge_[side]) link(near, cell, sets.all());
    for (const int cell : far_edge_[side]) link(far, cell, sets.all());
    for (int cell = 0; cell < sites(); ++cell) {
      for (const int other : around(CellSet::only(cell)) & CellSet::first(cell))
        link(cell, other, sets.all());
    }
    const std::vector<int> order = site_order();
    for (const int cell : order | std::views::reverse) {
      const PositionSet has_stone = sets.is(cell, stone(side));
      for (auto a = links[cell].begin(); a != links[cell].end(); ++a) {
        links[a->first].erase(cell);
        const PositionSet through = has_stone & a->second;
        for (auto b = links[cell].begin(); b != a; ++b)
          link(a->first, b->first, through & b->second);
      }
    }
    return links[near].at(far);
  }

  Board board_;
  Bitboards near_edge_;
  Bitboards far_edge_;
};

}  // namespace

GamePtr make_hex(const GameSpec& spec) { return std::make_shared<Hex>(spec); }

}  // namespace posdb
