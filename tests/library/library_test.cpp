#include <gmock/gmock.h>

#include <future>

#include "posdb/posdb.h"

namespace posdb {
namespace {

class Library : public testing::Test {
 protected:
  Library() { std::filesystem::create_directory(folder); }
  ~Library() override { std::filesystem::remove_all(folder); }

  const std::filesystem::path folder = testing::TempDir() + "posdb-" + std::to_string(getpid());
};

TEST_F(Library, AnswersManyThreadsFromOneTable) {
  const Table table = generate("hex:5", folder / "t");
  std::vector<std::future<Turn>> turns(8);
  for (auto& turn : turns)
    turn = std::async(std::launch::async, [&] { return table.turn("start", Side::Left); });
  for (auto& turn : turns)
    EXPECT_THAT(turn.get().best, testing::ElementsAre("e1", "b2", "c2", "d2", "e2", "b3", "c3",
                                                      "d3", "a4", "b4", "c4", "d4", "a5"));
}

TEST_F(Library, SearchesWhatABookLacksForManyThreads) {
  const Table whole = Table::of_game("hex:4");
  const Table book = generate("hex:4", folder / "b", {.opening = 1});
  EXPECT_EQ(book.info().opening, 1);
  const std::vector<std::string> positions = {"start", "a1", "a1 b2", "c2 b3 a4"};
  std::vector<std::future<Turn>> turns(positions.size());
  for (std::size_t i = 0; i < turns.size(); ++i)
    turns[i] =
        std::async(std::launch::async, [&, i] { return book.turn(positions[i], Side::Left); });
  for (std::size_t i = 0; i < turns.size(); ++i)
    EXPECT_EQ(turns[i].get().best, whole.turn(positions[i], Side::Left).best);
}

TEST_F(Library, SearchesAGameWithinItsLimits) {
  EXPECT_EQ(Table::of_game("connect4:7x6").score("33445", Side::Right), -18);
  EXPECT_THROW(Table::of_game("hex:11").with({.seconds = 0.02}).result("a1", Side::Right), Stopped);
}

TEST_F(Library, ReportsProgressAndStopsWhenAsked) {
  std::stop_source stop;
  const RunOptions run{.memory = std::size_t{4} << 30,
                       .stop = stop.get_token(),
                       .progress = [&](const Progress& /*now*/) { stop.request_stop(); }};
  EXPECT_THROW(generate("hex:6x7", folder / "t", {.run = run}), Stopped);
  EXPECT_FALSE(std::filesystem::exists(folder / "t"));
}

TEST_F(Library, ForecastsAJobWithARange) {
  const GenerateForecast needs = forecast("hex:5", folder / "t");
  EXPECT_TRUE(needs.fits && std::filesystem::is_empty(folder));
  EXPECT_LT(needs.memory_range.first, needs.memory_bytes);
  EXPECT_GT(needs.memory_range.second, needs.memory_bytes);
  EXPECT_FALSE(forecast("hex:5", folder / "t", {.run = {.memory = 1 << 20}}).fits);
}

TEST_F(Library, TakesBatchesOfWholeBoards) {
  const Table table = generate("hex:2", folder / "t");
  const std::vector<std::int8_t> boards = {0, 0, 0, 0, 0, -1, 0, 0};
  EXPECT_THAT(table.outcomes(boards), testing::ElementsAre(Outcome::N, Outcome::R));
  EXPECT_THAT(table.move_results(boards, std::array{Side::Left, Side::Left}),
              testing::ElementsAre(Result::Loss, Result::Win, Result::Win, Result::Loss,
                                   Result::Loss, std::nullopt, Result::Loss, Result::Loss));
  EXPECT_THROW(table.outcomes(std::span(boards).first(5)), InputError);
  EXPECT_THROW(table.outcomes(std::vector<std::int8_t>{0, 1, 2, 0}), InputError);
}

TEST_F(Library, TakesTheMoverFromTheMoves) {
  const Table table = generate("nodekayles:path:3", folder / "t");
  EXPECT_EQ(table.side_to_move("0"), Side::Right);
  EXPECT_EQ(table.side_to_move("0 2"), Side::Left);
}

TEST_F(Library, HasValues) {
  EXPECT_EQ((Value("{0|1}") + Value("1/2")).str(), "1");
  EXPECT_EQ(-Value("^*"), Value("v*"));
  EXPECT_EQ(Value("{^^|v}").atomic_weight(), Value("1/2"));
  EXPECT_FALSE(Value("1").atomic_weight().has_value());
  EXPECT_EQ(Value("*") <=> Value(), std::partial_ordering::unordered);
  EXPECT_EQ(Value("col:path:4").outcome(), solve("col:path:4"));
}

}  // namespace
}  // namespace posdb
