#include "generator/search/endgame.h"

#include "solver/plain/plain_solver.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

void expect_search_agrees_everywhere(const Game& game) {
  const PlainSolver plain(game);
  const std::vector<int> bits = cell_bits(*game.structure().winning_lines());
  const std::vector<Mask> lines = line_masks(*game.structure().winning_lines());
  EndgameSearch search(lines, game.sites(), game.spec().misere);
  int wrong = 0;
  for_each_arrangement(game, [&](const Position& position) {
    Mask left = 0;
    Mask right = 0;
    for (int cell = 0; cell < game.sites(); ++cell) {
      if (position[cell] != kEmpty)
        (position[cell] == kLeft ? left : right) |= Mask{1} << bits[cell];
    }
    const auto is_held = [&](Mask line) { return (line & ~left) == 0 || (line & ~right) == 0; };
    if (std::ranges::none_of(lines, is_held))
      wrong += static_cast<int>(search.outcome(left, right) != plain.outcome(position));
  });
  EXPECT_EQ(wrong, 0) << title(game.spec());
}

class Endgames : public testing::TestWithParam<bool> {};

TEST_P(Endgames, AgreeWithThePlainSolverOnBoards) {
  for (const char* name :
       {"mnk:1,1,1", "mnk:2,2,3", "mnk:3,2,1", "mnk:5,2,2", "tictactoe", "mnk:4,3,3", "mnk:10,1,3"})
    expect_search_agrees_everywhere(*parse_game(name, {.misere = GetParam()}));
}

TEST_P(Endgames, AgreeWithThePlainSolverOnRandomLines) {
  Random random(14);
  for (int i = 0; i < 60; ++i)
    expect_search_agrees_everywhere(*random_lines(5 + i % 5, i / 3, GetParam(), random));
}

INSTANTIATE_TEST_SUITE_P(Misere, Endgames, testing::Bool());

}  // namespace
}  // namespace posdb
