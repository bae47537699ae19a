#include "formats/report/example.h"

#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(ExampleWriter, GivesTheSameLinesInBulkAsOneByOne) {
  for (const char* name : {"mnk:3,2,3", "domineering:3x2", "colouring:3:path:3", "nim:2,3"}) {
    const Solved game(name, false, {.depth = true});
    std::vector<Example> examples;
    for_each_arrangement(game.game(), [&](const Position& position) {
      const Outcome outcome = game.table().outcome(position);
      const Side side = kSides[examples.size() % 2];
      if (outcome != Outcome::Illegal && examples.size() < 120)
        examples.push_back({position, outcome, side, options(game.table(), position, side), "easy",
                            game.table().depth(position, side)});
    });
    for (const RowFormat format : {RowFormat::Tsv, RowFormat::Csv, RowFormat::JsonLines}) {
      for (const int columns : {0, 1, 3, 5, 7}) {
        const ExampleWriter writer(game.game(), format,
                                   {.result = (columns & 1) != 0,
                                    .best = (columns & 1) != 0,
                                    .depth = (columns & 2) != 0,
                                    .difficulty = (columns & 4) != 0});
        std::string expected;
        for (const Example& example : examples) expected += writer.row(example) + '\n';
        EXPECT_EQ(writer.lines(examples), expected) << name;
      }
    }
  }
}

}  // namespace
}  // namespace posdb
