#include <fmt/format.h>

#include "solver/frontier/kernel.h"
#include "solver/frontier/line_rules.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

const JobOptions kFrontier{.engine = "frontier"};

/// The cells are the edges of a complete graph on six points, and the lines its triangles.
std::string sim() {
  std::string text;
  for (int a = 0; a < 6; ++a) {
    for (int b = a + 1; b < 6; ++b) {
      for (int c = b + 1; c < 6; ++c) text += fmt::format("e{0}{1} e{0}{2} e{1}{2}\n", a, b, c);
    }
  }
  return text;
}

std::string cube() {
  std::string text;
  for (int middle = 0; middle < 27; ++middle) {
    for (int step = 14; step < 27; ++step) {
      bool inside = true;
      for (const int axis : {1, 3, 9}) inside &= step / axis % 3 == 1 || middle / axis % 3 == 1;
      if (inside)
        text += fmt::format("{} {} {}\n", middle - (step - 13), middle, middle + step - 13);
    }
  }
  return text;
}

std::size_t symmetries(const Game& game) {
  const frontier::LineRules rules(game);
  EXPECT_TRUE(rules.group.preserves(rules.lines));
  return rules.group.members().size();
}

void expect_same_file_everywhere(const Game& game) {
  const Bytes expected = table_bytes(game, kFrontier);
  const auto kernels = frontier::available_kernels();
  for (std::size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    for (const int threads : {1, 2, 8}) {
      const JobOptions options{
          .resources = {.threads = threads}, .engine = "frontier", .kernel = kernel};
      EXPECT_TRUE(table_bytes(game, options) == expected)
          << title(game.spec()) << " on " << kernels[kernel].name << " at " << threads;
    }
  }
}

TEST(Symmetry, IsFoundFromTheLinesAlone) {
  EXPECT_EQ(symmetries(*parse_game("mnk:5,5,4")), 8);
  EXPECT_EQ(symmetries(*parse_game("mnk:4,4,4")), 32);
  EXPECT_EQ(symmetries(*game_of_lines(cube())), 48);
  EXPECT_EQ(symmetries(*game_of_lines(sim())), 720);
  EXPECT_EQ(symmetries(*parse_game("mnk:6,5,1")), 720);  // 30! are too many, so a subgroup.
}

class FrontierEngine : public testing::TestWithParam<bool> {};

TEST_P(FrontierEngine, AgreesWithThePlainSolverOnEveryInstructionSet) {
  std::vector<GamePtr> games;
  for (const char* name : {"mnk:1,1,1", "mnk:2,2,3", "mnk:3,2,1", "mnk:5,2,2", "tictactoe",
                           "mnk:4,3,3", "mnk:13,1,3"}) {
    games.push_back(parse_game(name, {.misere = GetParam()}));
  }
  Random random(5);
  for (int i = 0; i < 16; ++i) games.push_back(random_lines(4 + i / 2, i, GetParam(), random));
  for (const GamePtr& game : games) {
    expect_agrees_with_plain_solver(*game, kFrontier);
    expect_same_file_everywhere(*game);
  }
}

TEST_P(FrontierEngine, AgreesWithTheDiagramEngineOnEveryPosition) {
  const GamePtr game = parse_game("mnk:7,2,3", {.misere = GetParam()});
  const auto frontier = solve_in_memory(*game, kFrontier);
  const auto diagram = solve_in_memory(*game, {.engine = "diagram"});
  int wrong = 0;
  for_each_arrangement(*game, [&](const Position& position) {
    wrong += static_cast<int>(frontier->outcome(position) != diagram->outcome(position));
  });
  EXPECT_EQ(wrong, 0);
  expect_same_file_everywhere(*game);
}

// Points of more than 16 bits take another path, and Sim has 720 symmetries.
TEST_P(FrontierEngine, AgreesWithTheDiagramEngineOnLargerGames) {
  Random random(6);
  for (const GamePtr& game :
       {parse_game("mnk:6,3,3", {.misere = GetParam()}), game_of_lines(sim(), GetParam())}) {
    const auto frontier = solve_in_memory(*game, kFrontier);
    const auto diagram = solve_in_memory(*game, {.engine = "diagram"});
    EXPECT_TRUE(frontier->header().census == diagram->header().census);
    for (int i = 0; i < 50'000; ++i) {
      const Position position = random_position(*game, random);
      ASSERT_EQ(frontier->outcome(position), diagram->outcome(position));
    }
    expect_same_file_everywhere(*game);
  }
}

TEST_P(FrontierEngine, ForecastsTheSizeOfItsFile) {
  const GamePtr game = parse_game("mnk:6,3,3", {.misere = GetParam()});
  const double forecast =
      plan(*game, *make_memory_file_system(), "t", kFrontier).forecast.table.expected;
  const auto bytes = static_cast<double>(table_bytes(*game, kFrontier).size());
  EXPECT_THAT(forecast, testing::AllOf(testing::Gt(bytes / 2), testing::Lt(2 * bytes)));
}

INSTANTIATE_TEST_SUITE_P(Misere, FrontierEngine, testing::Bool());

TEST(Generate, PicksTheEngineThatSuitsTheGame) {
  for (const char* name : {"mnk:5,4,4", "mnk:5,5,4"})
    EXPECT_EQ(choose_engine(*parse_game(name)).name(), "frontier");
  for (const char* name : {"hex:4", "mnk:9,3,3", "mnk:12,2,4", "mnk:6,6,4"})
    EXPECT_EQ(choose_engine(*parse_game(name)).name(), "diagram");
  EXPECT_THAT([] { table_bytes(*parse_game("hex:2"), kFrontier); },
              Fails<InputError>("games of lines"));
}

TEST(Generate, RefusesAJobThatCannotFitBeforeItStarts) {
  const auto small_disk = make_memory_file_system(1'000'000);
  EXPECT_THAT([&] { generate(*parse_game("mnk:5,5,4"), *small_disk, "t"); },
              Fails<Error>("does not fit: it needs about"));
}

}  // namespace
}  // namespace posdb
