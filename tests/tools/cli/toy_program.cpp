// posdb with two more games, which nothing else in the tree knows of. See test_toy_games.py.

#include "generator/families/families.h"
#include "generator/families/placement_game.h"
#include "tools/cli/program.h"

namespace posdb {
namespace {

/// Who holds the first cell and any other of the top row wins. It declares nothing.
class TopRow final : public PlacementGame {
 public:
  explicit TopRow(const GameSpec& spec) : PlacementGame(spec) {}

  std::vector<int> site_order() const override { return spec().board.sweep(); }

 private:
  bool reached(const CellSet& stones, Side /*side*/) const override {
    return stones.contains(0) && (stones & CellSet::first(spec().board.columns)).size() > 1;
  }

  PositionSet reached(SetAlgebra& sets, Side side) const override {
    PositionSet another = sets.none();
    for (int x = 1; x < spec().board.columns; ++x) another |= sets.is(x, stone(side));
    return sets.is(0, stone(side)) & another;
  }
};

GamePtr make_top_row(const GameSpec& spec) { return std::make_shared<TopRow>(spec); }

/// Node Kayles in two colours. It declares its conflicts, and so has values.
GamePtr make_aloof(const GameSpec& spec) {
  return make_colouring_game(spec, SiteKind::Cell, {.owner = true, .opponent = true});
}

}  // namespace
}  // namespace posdb

int main(int argc, char** argv) {
  posdb::Registry games = posdb::built_in_games();
  games.add({"toprow", posdb::Argument::Board, posdb::make_top_row});
  games.add({"aloof", posdb::Argument::Graph, posdb::make_aloof});
  return posdb::cli::run_program(games, argc, argv);
}
