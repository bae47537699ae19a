#include <set>

#include "tests/support/support.h"

namespace posdb {
namespace {

class Encoders : public testing::TestWithParam<const char*> {
 protected:
  GamePtr game_ = parse_game(GetParam());
  const Encoder& encoder_ = game_->encoder();
};

TEST_P(Encoders, TiersHoldEachArrangementOnceHoweverTheyAreSplit) {
  std::vector<std::multiset<Position>> expected(encoder_.max_stones() + 1);
  for_each_arrangement(*game_, [&](const Position& position) {
    expected[encoder_.stones(position)].insert(position);
  });
  Random random(1);
  for (int stones = 0; stones <= encoder_.max_stones(); ++stones) {
    std::multiset<Position> found;
    for (std::uint64_t begin = 0, end = 0, size = encoder_.tier_size(stones); begin < size;
         begin = end) {
      end = std::min(size, begin + random() % 40);
      encoder_.enumerate(stones, begin, end,
                         [&](const Position& position) { found.insert(position); });
    }
    EXPECT_EQ(found, expected[stones]);
  }
}

INSTANTIATE_TEST_SUITE_P(Games, Encoders,
                         testing::Values("hex:1x1", "hex:3x2", "mnk:4,2,2", "col:cycle:6",
                                         "snort:star:4", "nodekayles:petersen", "col:g6:?", "nim:0",
                                         "nim:3,0,8,2", "colouring:3:path:4"));

TEST(Encoder, ListsThinTiersOfTheLargestBoard) {
  const GamePtr game = parse_game("hex:19");
  const std::uint64_t size = game->encoder().tier_size(2);
  EXPECT_EQ(size, 361 * 360 / 2 * 4);
  Position last;
  game->encoder().enumerate(2, size - 1, size, [&](const Position& position) { last = position; });
  EXPECT_EQ(LargeBoards::of(last).planes[1].list(), (std::vector{359, 360}));
  EXPECT_THAT([&] { game->encoder().tier_size(100); }, Fails<InputError>("too many"));
}

TEST(Bitboards, HoldEachStateOfEachSite) {
  Random random(1);
  Position position(kMaxSites - 1);
  for (State& state : position) state = static_cast<State>(random() % 27);
  const LargeBoards boards = LargeBoards::of(position);
  for (int site = 0; site < std::ssize(position); ++site) {
    ASSERT_EQ(boards.at(site), position[site]);
    ASSERT_EQ(boards.sites_in(just(3) | just(26)).contains(site),
              position[site] == 3 || position[site] == 26);
  }
}

}  // namespace
}  // namespace posdb
