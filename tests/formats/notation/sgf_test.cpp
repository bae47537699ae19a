#include "formats/notation/sgf.h"

#include "tests/support/support.h"

namespace posdb {
namespace {

std::string ending_of(const std::string& text) {
  LineReader in = LineReader::from_text(text, "game.sgf");
  const auto [board, position, mover] = read_sgf(in);
  const GamePtr game =
      parse_game("hex:" + std::to_string(board.columns) + "x" + std::to_string(board.rows));
  return Notation(*game).spell(position) + " " + std::string(name(mover));
}

TEST(Sgf, FollowsTheMainLineThroughSetUpsAndComments) {
  EXPECT_EQ(ending_of("(;FF[4]GM[11]SZ[4:3]AB[a1][b2]AW[c1]PL[W];W[b3])"), "X.O./.X../.O.. Left");
  EXPECT_EQ(
      ending_of("(;AB[aa:bb]SZ[3]C[a \\] (;W[c3\\])\\\\]\r\n;AE[a1](;W[cb];B[resign])(;W[a3]))\n"),
      ".X./XXO/... Left");
}

TEST(Sgf, TellsTheSwapsApart) {
  EXPECT_EQ(ending_of("(;GM[11]SZ[3];B[c1];W[swap-sides])"), "..X/.../... Right");
  EXPECT_EQ(ending_of("(;GM[11]SZ[3];B[c1];W[swap-pieces])"), ".../.../O.. Left");
  EXPECT_EQ(ending_of("(;GM[11]SZ[3];B[c1];W[swap-pieces];W[b2])"), "..X/.O./... Left");
  EXPECT_EQ(ending_of("(;FF[4]SZ[3];W[ca];B[swap];W[bb])"), ".../.X./O.. Right");
}

TEST(Sgf, KnowsWhoIsToMove) {
  EXPECT_EQ(ending_of("(;AP[HexGui:0.8]GM[11]SZ[2];B[b1];W[swap-pieces])"), ".X/.. Right");
  EXPECT_EQ(ending_of("(;AP[HexGui:0.10.GIT]GM[11]SZ[2];B[b1];W[swap-pieces])"), "../O. Left");
  EXPECT_EQ(ending_of("(;GM[11]SZ[2]AB[a2])"), "../X. Left");
  EXPECT_EQ(ending_of("(;GM[11]SZ[2];B[a2];W[pass])"), "../X. Left");
  EXPECT_EQ(ending_of("(;EV[hex.ch.2]SO[littlegolem.net]SZ[2];W[ab])"), "../X. Right");
}

TEST(Sgf, NamesWhatIsWrong) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"(;GM[1]SZ[9])", "not Hex"},
           {"(;SZ[9]KM[6.5];B[cc])", "not of Hex"},
           {"(;EV[havannah.ch.2]SZ[5];W[a1])", "not of Hex"},
           {"(;SZ[3]\n;B[d1])", "line 2: B[d1]"},
           {"(;SZ[3];B[a1];W[a1])", "taken"},
           {"(;SZ[3];B[a1]", "ends before"},
           {"(;SZ[3])(;SZ[4])", "second game"},
           {"a1 b2", "no SGF game"},
           {"(;SZ[20])", "19"}}) {
    EXPECT_THAT([file = text] { ending_of(file); }, Fails<InputError>(cause));
  }
}

}  // namespace
}  // namespace posdb
