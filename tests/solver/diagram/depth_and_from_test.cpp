#include "tests/support/support.h"

namespace posdb {
namespace {

constexpr std::array kSmallGames = {
    "hex:1",     "hex:3",       "hex:4x2",    "mnk:2,2,3",      "tictactoe",
    "mnk:5,2,2", "col:cycle:7", "col:star:4", "snort:grid:3x3", "nodekayles:petersen",
    "nim:0",     "nim:3,4,5",   "nim:20,2"};

TEST(Depth, AgreesWithThePlainSolver) {
  for (const bool misere : {false, true}) {
    for (const char* name : kSmallGames)
      expect_agrees_with_plain_solver(*parse_game(name, {.misere = misere}), {.depth = true});
  }
}

TEST(Depth, HasTheWinnerHurryAndTheLoserDelay) {
  const Solved game("tictactoe", false, {.depth = true});
  const auto depth = [&](const char* position, Side side) {
    return game.table().depth(Notation(game.game()).parse(position), side);
  };
  EXPECT_EQ(depth("XX./O../O..", Side::Left), 1);
  EXPECT_EQ(depth("XX./XO./..O", Side::Right), 2);
  EXPECT_EQ(depth("XXX/OO./...", Side::Right), 0);
  EXPECT_EQ(depth("start", Side::Left), std::nullopt);
}

TEST(From, AgreesWithThePlainSolver) {
  Random random(3);
  for (const char* name : kSmallGames) {
    for (int i = 0; i < 8; ++i) {
      const GamePtr game = parse_game(name, {.misere = i % 2 == 1});
      const Position root = random_position(*game, random);
      if (game->rules().legal(root))
        expect_agrees_with_plain_solver(*game, {.from = root, .depth = i >= 4});
    }
  }
}

TEST(From, RefusesWhatIsOutsideTheTable) {
  const Solved game("hex:3", false, {.from = Position{0, 0, 0, 0, kLeft, 0, 0, 0, 0}});
  EXPECT_EQ(game("b2 a1"), "L");
  EXPECT_THAT([&] { game("a1 b2"); }, Fails<InputError>("only what can follow .../.X./..."));
  EXPECT_THAT(
      [] {
        Solved("col:path:2", false, {.from = Position{kLeft, kLeft}});
      },
      Fails<InputError>("breaks the rules"));
  EXPECT_THAT([] { Solved("tictactoe", false, {.engine = "frontier", .depth = true}); },
              Fails<InputError>("takes neither `from` nor `depth`"));
}

TEST(From, SolvesAnEndgameOnTheLargestBoard) {
  // Left's column has a gap that only a two-bridge spans, and Right has every other cell.
  const GamePtr game = parse_game("hex:19");
  const Board board = game->spec().board;
  Position position(board.cells(), kRight);
  for (int y = 0; y < board.rows; ++y) position[board.cell(y < 9 ? 9 : 8, y)] = kLeft;
  position[board.cell(8, 9)] = position[board.cell(9, 9)] = kEmpty;
  EXPECT_EQ(solved_outcome(game, position, Method::Table), Outcome::L);
  position[board.cell(8, 9)] = kRight;
  EXPECT_EQ(solved_outcome(game, position, Method::Table), Outcome::N);
}

}  // namespace
}  // namespace posdb
