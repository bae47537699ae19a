#include <tuple>

#include "tests/support/support.h"

namespace posdb {
namespace {

const JobOptions kDiagram{.engine = "diagram"};

TEST(DiagramEngine, AgreesOnSmallGames) {
  for (const bool misere : {false, true}) {
    for (const char* name :
         {"hex:1",       "hex:1x4",          "hex:4x1",        "hex:2",
          "hex:3",       "hex:2x5",          "hex:4x3",        "mnk:1,1,1",
          "mnk:2,2,3",   "mnk:3,2,1",        "mnk:5,2,2",      "tictactoe",
          "mnk:4,3,3",   "col:petersen",     "snort:grid:3x3", "nodekayles:queens:4",
          "nim:0",       "nim:0,0",          "nim:40",         "nim:3,4,5",
          "nim:1,0,7,2", "nim:2,3,1,2,3,2,1"}) {
      expect_agrees_with_plain_solver(*parse_game(name, {.misere = misere}), kDiagram);
    }
    expect_agrees_with_plain_solver(*game_of_lines("a b\nb c d\ne\nd f g h", misere), kDiagram);
  }
}

class DiagramEngineOnGraphs : public testing::TestWithParam<std::tuple<std::string, bool>> {
 protected:
  static void check(const Graph& graph) {
    expect_agrees_with_plain_solver(
        *game_on(std::get<0>(GetParam()), graph, std::get<1>(GetParam())), kDiagram);
  }
};

TEST_P(DiagramEngineOnGraphs, AgreesOnEveryGraphOfUpToFiveVertices) {
  for (int vertices = 0; vertices <= 5; ++vertices) {
    for (std::uint64_t edges = 0; edges >> (vertices * (vertices - 1) / 2) == 0; ++edges)
      check(graph_from_bits(vertices, edges));
  }
}

TEST_P(DiagramEngineOnGraphs, AgreesOnRandomGraphs) {
  Random random(2);
  for (int i = 0; i < 18; ++i) check(random_graph(6 + i % 6, 15 + 4 * i, random));
}

INSTANTIATE_TEST_SUITE_P(Rules, DiagramEngineOnGraphs,
                         testing::Combine(testing::Values("col", "snort", "nodekayles"),
                                          testing::Bool()));

TEST(DiagramEngine, GivesTheSameFileWhileItsTablesGrowUnderManyThreads) {
  const GamePtr game = parse_game("hex:5");
  EXPECT_TRUE(table_bytes(*game, {.resources = {.threads = 1}}) ==
              table_bytes(*game, {.resources = {.threads = 8}}));
}

TEST(DiagramEngine, CountsPastSixtyFourBits) {
  // A path has a(n) = 2 a(n - 1) + a(n - 2) legal Col positions.
  Count before = 1;
  Count legal = 3;
  for (int n = 2; n <= 70; ++n) {
    before += legal;
    before += legal;
    std::swap(before, legal);
  }
  EXPECT_EQ(Solved("col:path:70").table().header().census.legal().str(), legal.str());
}

TEST(DiagramEngine, StopsWhenMemoryRunsOut) {
  EXPECT_THAT(
      [] { table_bytes(*parse_game("hex:6"), {.resources = {.threads = 2, .memory = 32 << 20}}); },
      Fails<OutOfMemory>("33.6 MB"));
}

}  // namespace
}  // namespace posdb
