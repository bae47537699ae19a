#include <algorithm>

#include "tests/support/support.h"

namespace posdb {
namespace {

void expect_only(const Solved& solved, std::initializer_list<Outcome> classes) {
  for (const Outcome outcome : kClasses) {
    EXPECT_EQ(solved.count(outcome) != "0", std::ranges::count(classes, outcome) > 0)
        << solved.game().spec().name << " " << outcome;
  }
}

TEST(Hex, HasNoDrawAndNoSecondPlayerWin) {
  for (const char* name : {"hex:1", "hex:2", "hex:3", "hex:4x3", "hex:4", "hex:4x5", "hex:5"}) {
    expect_only(Solved(name), {Outcome::L, Outcome::R, Outcome::N});
  }
}

TEST(Hex, TheFirstPlayerWinsOnSquareBoards) {
  for (int size = 1; size <= 5; ++size)
    EXPECT_EQ(Solved("hex:" + std::to_string(size))("start"), "N");
}

TEST(Hex, TheShorterWayAcrossWins) {
  EXPECT_EQ(Solved("hex:3x2")("start"), "L");
  EXPECT_EQ(Solved("hex:2x3")("start"), "R");
  EXPECT_EQ(Solved("hex:3x1")("X.."), "L");
}

TEST(Hex, ATwoBridgeCannotBeCut) {
  const Solved hex("hex:3");
  EXPECT_EQ(hex("OXO/..O/XOO"), "L");
  EXPECT_EQ(hex.best("OXO/O.O/XOO", Side::Left), "b2");
  EXPECT_EQ(hex.best("OXO/.OO/XOO", Side::Left), "a2");
}

TEST(Hex, WinningOpeningsOnFiveByFive) {
  EXPECT_EQ(Solved("hex:5").best("start", Side::Left), "e1 b2 c2 d2 e2 b3 c3 d3 a4 b4 c4 d4 a5");
}

TEST(TicTacToe, IsADraw) {
  const Solved game("tictactoe");
  EXPECT_EQ(game("start"), "D");
  EXPECT_EQ(game("XXX/.../XXX"), "L");
  EXPECT_EQ(game("XXX/OOO/..."), "illegal");
}

TEST(TicTacToe, InMiserePlayOnlyTheCentreDraws) {
  const Solved game("tictactoe", true);
  EXPECT_EQ(game("start"), "D");
  EXPECT_EQ(game.best("start", Side::Left), "b2");
}

TEST(Col, TheSecondPlayerWinsOnAPathOfFour) { EXPECT_EQ(Solved("col:path:4")("start"), "P"); }

TEST(Nim, FollowsBoutonsTheorem) {
  for (const bool misere : {false, true}) {
    const Solved nim("nim:9,12,7,3", misere);
    for_each_arrangement(nim.game(), [&](const Position& heaps) {
      const int sum = heaps[0] ^ heaps[1] ^ heaps[2] ^ heaps[3];
      const int losing_sum = misere && std::ranges::max(heaps) <= 1 ? 1 : 0;
      ASSERT_EQ(nim.table().outcome(heaps), sum == losing_sum ? Outcome::P : Outcome::N);
    });
  }
}

TEST(ImpartialGames, ShowOnlyNAndP) {
  for (const bool misere : {false, true}) {
    for (const char* name : {"nim:100,100,100", "nodekayles:petersen", "nodekayles:grid:5x4"}) {
      expect_only(Solved(name, misere), {Outcome::N, Outcome::P});
    }
  }
}

}  // namespace
}  // namespace posdb
