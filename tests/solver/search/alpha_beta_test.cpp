#include "solver/runtime/parallel.h"
#include "solver/search/alpha_beta/connect_four.h"
#include "tests/support/random_rules.h"
#include "tests/support/value_iteration.h"

namespace posdb {
namespace {

std::vector<Position> playable_sample(const Game& game, int count, Random& random) {
  std::vector<Position> positions = {game.start()};
  while (std::ssize(positions) < count) {
    const Position position = random_position(game, random);
    if (game.rules().legal(position) && !game.rules().ending(position))
      positions.push_back(position);
  }
  return positions;
}

TEST(ConnectFourSearch, HasTheDepthsOfATableWithEachRuleAlone) {
  Random random(1);
  for (const char* name : {"connect4:5x4", "connect4:4x5", "connect4:9x1", "connect4:6x3"}) {
    const Solved table(name, false, {.depth = true});
    ASSERT_TRUE(search::is_connect_four(table.game()));
    for (const search::ConnectFourRules rules : {search::ConnectFourRules{true, false, false},
                                                 {false, true, false},
                                                 {false, false, true},
                                                 {}}) {
      MemoryBudget budget(rules.mirror ? 64 << 20 : 150 << 10);  // So that it also has to forget.
      const auto prover =
          search::make_connect_four_prover(table.game().spec().board, budget, rules);
      for (const Position& position : playable_sample(table.game(), 300, random)) {
        const Side mover = kSides[random() % 2];
        const search::Solution found =
            prover->solve({position, mover}, UINT64_MAX, 1, JobControl{}).value();
        ASSERT_EQ(found.result, table.table().result(position, mover))
            << Notation(table.game()).spell(position);
        ASSERT_EQ(found.depth, table.table().depth(position, mover))
            << Notation(table.game()).spell(position);
      }
    }
  }
}

TEST(ConnectFourSearch, IsForAnyRulesThatAmountToIt) {
  const std::string rules =
      "board = 'grid:7x6'\ngravity = true\nleft.wins = { line = 'XXXX' }\nright.wins = { line = "
      "'OOOO' }";
  EXPECT_TRUE(search::is_connect_four(*parse_game(rules)));
  EXPECT_FALSE(search::is_connect_four(*parse_game(rules, {.misere = true})));
  EXPECT_FALSE(search::is_connect_four(
      *parse_game("board = 'grid:7x6'\ngravity = true\nleft.wins = 'XXXX'\nright.wins = 'OOOO'")));
}

// The first player wins Domineering on 6x6, and loses it on 5x5 and Connect Four on 6x4.
TEST(Search, GivesTheKnownResultsOnSeveralThreadsAndInShortRounds) {
  for (const auto& [name, expected] : {std::pair("domineering:6x6", Result::Win),
                                       {"domineering:5x5", Result::Loss},
                                       {"connect4:6x4", Result::Loss}}) {
    const GamePtr game = parse_game(name);
    MemoryBudget budget(64 << 20);
    search::Searcher searcher(*game, budget);
    std::optional<Result> result;
    with_threads(3, [&] {
      while (!result)
        result = searcher.result(game->start(), Side::Left, {JobControl{}, 20'000, 3});
    });
    EXPECT_EQ(result, expected) << name;
  }
}

TEST(DepthSearch, AgreesWithAValueIteration) {
  Random random(3);
  std::vector<GamePtr> games = {parse_game("hex:3"), parse_game("tictactoe", {.misere = true}),
                                parse_game("nim:2,3,4"), parse_game("quixo:3")};
  for (int i = 0; i < 30; ++i)
    games.push_back(stored_game(random_moving_rules(random), i % 2 == 0));
  for (int i = 0; i < 10; ++i) games.push_back(stored_game(random_rules_with_hands(random)));
  for (const GamePtr& game : games) {
    const ValueIteration plain(*game);
    MemoryBudget budget(64 << 20);
    search::Searcher searcher(*game, budget);
    for (int i = 0; i < 40; ++i) {
      const Position position = random_position(*game, random);
      if (!game->rules().legal(position)) continue;
      const search::Solution found =
          searcher.solution(position, kSides[i % 2], {JobControl{}}).value();
      ASSERT_EQ(found.result, plain.result(position, kSides[i % 2])) << game->spec().definition;
      ASSERT_EQ(found.depth, plain.depth(position, kSides[i % 2])) << game->spec().definition;
    }
  }
}

}  // namespace
}  // namespace posdb
