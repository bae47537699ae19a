#include "tools/suite/grade.h"

#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(Grade, StagesAreThirdsOfTheLongestGame) {
  const auto stages = [](const char* name) {
    const GamePtr game = parse_game(name);
    std::string initials;
    for (int stones = 0; stones <= game->encoder().max_stones(); ++stones)
      initials += suite::kStageNames[static_cast<int>(suite::stage_of(*game, stones).value())][0];
    return initials;
  };
  EXPECT_EQ(stages("tictactoe"), "oooommmeee");
  EXPECT_EQ(stages("nim:2,3"), "eemmoo");
}

TEST(Grade, AnEmptyBoardIsHardAndAWinInOneIsEasy) {
  const GamePtr game = parse_game("connect4:5x4");
  const auto grade = [&](std::string_view position) {
    return suite::difficulty_of(*game, Notation(*game).parse(position), Side::Left, JobControl());
  };
  EXPECT_EQ(grade("start"), suite::Difficulty::Hard);
  EXPECT_EQ(grade("121212"), suite::Difficulty::Easy);
}

}  // namespace
}  // namespace posdb
