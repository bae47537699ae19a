#include "tools/suite/labeller.h"

#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(Labeller, RemembersWhatTheTableSays) {
  for (const char* name : {"mnk:3,2,2", "domineering:3x3", "colouring:3:cycle:4", "nim:2,3,4"}) {
    const Solved game(name);
    MemoryBudget budget(1 << 30);
    const suite::Labeller labeller(game.table(), 1e6, budget);
    ASSERT_TRUE(labeller.remembers());
    for (const Side side : kSides) {  // The second time, it knows them all.
      std::vector<Example> examples;
      for_each_arrangement(game.game(), [&](const Position& position) {
        if (game.table().outcome(position) != Outcome::Illegal)
          examples.push_back({.position = position, .mover = side});
      });
      labeller.add_options(examples, in_turn);
      labeller.add_classes(examples, in_turn);
      const auto same = [](Option a, Option b) { return a.move == b.move && a.result == b.result; };
      for (const Example& example : examples) {
        ASSERT_EQ(example.outcome, game.table().outcome(example.position)) << name;
        ASSERT_TRUE(std::ranges::equal(example.options,
                                       options(game.table(), example.position, side), same))
            << name;
      }
    }
  }
}

TEST(Labeller, KeepsToItsBudget) {
  const Solved game("tictactoe");
  MemoryBudget budget(19'683);
  EXPECT_FALSE(suite::Labeller(game.table(), 1e6, budget).remembers());
}

}  // namespace
}  // namespace posdb
