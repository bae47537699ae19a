#include <set>

#include "tests/support/support.h"

namespace posdb {
namespace {

class Encoders : public testing::TestWithParam<const char*> {
 protected:
  GamePtr game_ = parse_game(GetParam());
  const Encoder& encoder_ = game_->encoder();
};

TEST_P(Encoders, DecodeUndoesEncode) {
  for_each_arrangement(*game_, [&](const Position& position) {
    ASSERT_EQ(encoder_.decode(encoder_.encode(position)), position);
  });
}

TEST_P(Encoders, TiersHoldEachLegalPositionOnceHoweverTheyAreSplit) {
  std::vector<std::multiset<Position>> expected(encoder_.max_stones() + 1);
  for_each_arrangement(*game_, [&](const Position& position) {
    if (game_->legal(encoder_.encode(position)))
      expected[encoder_.stones(position)].insert(position);
  });
  Random random(1);
  for (int stones = 0; stones <= encoder_.max_stones(); ++stones) {
    std::multiset<Position> found;
    for (std::uint64_t begin = 0, end = 0, size = encoder_.tier_size(stones); begin < size;
         begin = end) {
      end = std::min(size, begin + random() % 40);
      game_->enumerate(stones, begin, end,
                       [&](const Bitboards& boards) { found.insert(encoder_.decode(boards)); });
    }
    EXPECT_EQ(found, expected[stones]);
  }
}

INSTANTIATE_TEST_SUITE_P(Games, Encoders,
                         testing::Values("hex:1x1", "hex:3x2", "mnk:4,2,2", "col:cycle:6",
                                         "snort:star:4", "nodekayles:petersen", "col:g6:?", "nim:0",
                                         "nim:3,0,8,2"));

TEST(Encoder, ListsThinTiersOfTheLargestBoard) {
  const GamePtr game = parse_game("hex:19");
  const std::uint64_t size = game->encoder().tier_size(2);
  EXPECT_EQ(size, 361 * 360 / 2 * 4);
  CellSet last;
  game->enumerate(2, size - 1, size, [&](const Bitboards& boards) { last = boards.occupied(); });
  EXPECT_TRUE(last == CellSet::of(std::vector{359, 360}));
  EXPECT_THAT([&] { game->encoder().tier_size(100); }, Fails<InputError>("too many"));
}

TEST(HexRules, ChainsCrossWordsButDoNotWrapRoundTheBoard) {
  const GamePtr game = parse_game("hex:19");
  Bitboards boards;
  for (int y = 0; y < 19; ++y) boards.left.insert(19 * y + 18 - y);
  EXPECT_EQ(game->ending(boards), Outcome::L);
  boards.left.erase(19 * 9 + 9);
  EXPECT_EQ(game->ending(boards), std::nullopt);
  Bitboards wrapped;
  for (int y = 0; y < 19; ++y) wrapped.left.insert(19 * y + (y < 9 ? 18 : 0));
  EXPECT_EQ(game->ending(wrapped), std::nullopt);
}

}  // namespace
}  // namespace posdb
