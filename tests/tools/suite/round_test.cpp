#include "tools/suite/round.h"

#include <gtest/gtest.h>

#include "formats/notation/game_name.h"
#include "formats/notation/notation.h"

namespace posdb::suite {
namespace {

TEST(SavedRound, KeepsTheHandAndTheCaptureOfEachMove) {
  const GamePtr game = parse_game("morris:6");
  for (const char* text : {"XX.OO...........:4,4", "XX./.../...X/.O./O.O:0,0"}) {
    Example example{.position = Notation(*game).parse(text)};
    const std::vector<Move> moves = game->rules().moves(example.position, Side::Left);
    for (const Move& move : moves) example.options.push_back({move});
    const Round read = decode_round(encode(Round{.examples = {example}}));
    std::vector<Move> found;
    for (const Option& option : read.examples.at(0).options) found.push_back(option.move);
    EXPECT_TRUE(found == moves) << text;
  }
}

}  // namespace
}  // namespace posdb::suite
