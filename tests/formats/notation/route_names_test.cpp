#include "formats/notation/notation.h"
#include "tests/support/random_rules.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

/// Along one line of play, each move has a name of its own, and the list of them reads back.
void expect_moves_to_read_back(const Game& game) {
  const Notation notation(game);
  Position position = game.start();
  std::string list;
  for (std::size_t turn = 0; turn < 12; ++turn) {
    const Side mover = kSides[turn % 2];
    const std::vector<Move> moves = game.rules().moves(position, mover);
    if (moves.empty()) break;
    for (const Move& move : moves) {
      const std::string name = notation.spell(position, move);
      ASSERT_EQ(notation.parse_move(position, mover, name), move) << name;
    }
    const Move& move = moves[7 * turn % moves.size()];
    list += notation.spell(position, move) + " ";
    position = after(position, move);
    ASSERT_EQ(notation.read(list).position, position) << list;
    ASSERT_EQ(notation.read(list).mover, opponent(mover)) << list;
  }
  EXPECT_NE(list, "");
}

TEST(RouteNames, ReadBack) {
  for (const char* name :
       {"clobber:4x3", "konane:6x4", "toads:26", "breakthrough:3x5", "amazons:4x3", "quixo:3"})
    expect_moves_to_read_back(*parse_game(name));
}

TEST(RouteNames, TellApartMovesOnOneRoute) {
  const GamePtr game = stored_game(R"(board = "grid:4x2"
    states = "XOA"
    start = "X.../O..O"
    moves = ["X. -> .X", "X. -> AX", "X.. -> .XA", "X. -> AA", ". -> A", ". -> X", ".. -> AA"])");
  expect_moves_to_read_back(*game);
  EXPECT_THAT([&] { Notation(*game).read("b1"); }, Fails<InputError>("could be b1=X or b1=A"));
}

TEST(RouteNames, ReadWhatPlayersType) {
  const GamePtr game = parse_game("amazons:3x2");
  for (const char* text : {"a1-b1/a1", "A1B1A1", "a1-b1(a1)", "a1-b1xa1", "1. a1xb1/a1",
                           R"(["a1-b1/a1"])", "ax./..o", R"([["A","X","."],[".",".","O"]])"})
    EXPECT_EQ(Notation(*game).spell(Notation(*game).parse(text)), "AX./..O") << text;
}

TEST(RouteNames, SayWhyAMoveIsRefused) {
  const GamePtr game = parse_game("amazons:3x1");
  for (const auto& [text, why] : {std::pair("c1-b1/c1", "not Left's stone"),
                                  {"b1-a1/b1", "the cell is empty"},
                                  {"a1-b1", "no such move from there; try a1-b1/a1"},
                                  {"a1-b1/a1 c1-b1/c1", "the game is over"},
                                  {"a1-b1/a1 c1-z9/c1", "no move of amazons"}}) {
    const auto read = [&game, moves = text] { Notation(*game).read(moves); };
    EXPECT_THAT(read, Fails<InputError>(why));
  }
}

}  // namespace
}  // namespace posdb
