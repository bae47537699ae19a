#include <sstream>

#include "solver/runtime/parallel.h"
#include "solver/search/searcher.h"
#include "solver/search/sums/sums_prover.h"
#include "solver/solve.h"
#include "tests/support/random_rules.h"
#include "tests/support/value_iteration.h"

namespace posdb {
namespace {

using search::SumsRules;

/// Each rule alone, and then all of them.
constexpr std::array kSumsRules = {
    SumsRules{true, false, false, false}, SumsRules{false, true, false, false},
    SumsRules{false, false, true, false}, SumsRules{false, false, false, true}, SumsRules{}};

/// Where play from the start leads in some moves, by either side.
Position after_random_moves(const Game& game, std::uint64_t count, Random& random) {
  Position position = game.start();
  for (; count > 0; --count) {
    const std::vector<Move> moves = game.rules().moves(position, kSides[random() % 2]);
    if (!moves.empty()) position = after(position, moves[random() % moves.size()]);
  }
  return position;
}

void expect_each_rule_to_agree(const Oracle& table, int positions, Random& random) {
  const Game& game = table.game();
  ASSERT_TRUE(search::has_local_rules(game)) << game.spec().name;
  for (const SumsRules rules : kSumsRules) {
    MemoryBudget budget(64 << 20);
    search::Searcher searcher(game, budget, search::make_sums_prover(game, budget, rules));
    for (int i = 0; i < positions; ++i) {
      Position position = random_position(game, random);
      if (i % 4 < 2 || !game.rules().legal(position))
        position = after_random_moves(game, 1 + random() % (game.sites() / 2), random);
      const Side mover = kSides[i % 2];
      ASSERT_EQ(searcher.result(position, mover, {JobControl{}}), table.result(position, mover))
          << game.spec().name << game.spec().definition << Notation(game).spell(position);
      if (i % 16 != 3) continue;
      ASSERT_EQ(searcher.solution(position, mover, {JobControl{}}).value().depth,
                table.depth(position, mover));
    }
  }
}

TEST(SumsSearch, AgreesWithATableWithEachRuleAlone) {
  Random random(1);
  for (const char* name :
       {"domineering:4x4", "domineering:6x3", "cram:5x3", "nogo:grid:4x3", "nogo:path:12",
        "nogo:petersen", "col:grid:4x3", "snort:cycle:11", "clobber:4x3", "clobber:12x1",
        "konane:4x3", "toads:10", "amazons:3x3",
        "board = 'grid:5x3'\nstates = 'X'\nleft.places = 'X?X'\nright.places = 'X?/?X'"})
    expect_each_rule_to_agree(Solved(name, false, {.depth = true}).table(), 100, random);
}

/// Random rules on a wider board, with no ending but that the last move wins.
std::string without_endings(const std::string& rules, std::string_view board) {
  std::istringstream lines(rules);
  std::string kept = "board = '" + std::string(board) + "'\n";
  for (std::string line; std::getline(lines, line);) {
    const std::string key = line.substr(0, line.find(' '));
    if (key == "illegal" || key == "states" || key.ends_with("places") || key.ends_with("moves"))
      kept += line + "\n";
  }
  return kept;
}

TEST(SumsSearch, AgreesOnRandomRulesWithEachRuleAlone) {
  Random random(2);
  constexpr std::array kBoards = {"grid:4x2", "grid:8x1", "hex:2x4", "grid:3x3", "torus:3x2"};
  for (int tried = 0; tried < 40;) {
    const std::string rules = tried % 2 == 0 ? random_rules(random) : random_moving_rules(random);
    const GamePtr game = stored_game(without_endings(rules, kBoards[tried % kBoards.size()]));
    if (!search::has_local_rules(*game) || game->encoder().states(0) > 3) continue;
    ++tried;
    expect_each_rule_to_agree(ValueIteration(*game), 60, random);
  }
}

TEST(SumsSearch, HoldsOnBoardsOfSeveralWords) {
  Random random(3);
  for (const char* name : {"domineering:9x9", "domineering:12x12"}) {
    const GamePtr game = parse_game(name);
    MemoryBudget budget(64 << 20);
    search::Searcher searcher(*game, budget);
    for (int i = 0; i < 10; ++i) {
      Position position = game->start();
      while (game->rules().moves(position, Side::Left).size() > 8) {
        const std::vector<Move> moves = game->rules().moves(position, kSides[random() % 2]);
        if (!moves.empty()) position = after(position, moves[random() % moves.size()]);
      }
      Solver by_values(game, {.method = Method::Values, .resources = {.threads = 1}});
      EXPECT_EQ(searcher.outcome(position, {JobControl{}}), by_values.outcome(position));
    }
  }
}

TEST(SumsSearch, GivesMovesThatKeepTheResult) {
  Random random(4);
  const Solved table("clobber:4x3");
  MemoryBudget budget(64 << 20);
  search::Searcher searcher(table.game(), budget);
  for (int i = 0; i < 100; ++i) {
    const Position position = random_position(table.game(), random);
    if (searcher.result(position, Side::Right, {JobControl{}}) != Result::Win) continue;
    const Move move = searcher.best_move(position, Side::Right, Result::Win, {JobControl{}});
    EXPECT_EQ(table.table().result(after(position, move), Side::Left), Result::Loss);
  }
}

// The second prover meets the values in another order, and so numbers them differently.
TEST(SumsSearch, GoesOnFromWhatAnotherHasSaved) {
  Random random(5);
  const Solved table("clobber:7x2");
  const Game& game = table.game();
  MemoryBudget budget(256 << 20);
  const auto first = search::make_sums_prover(game, budget);
  const auto second = search::make_sums_prover(game, budget);
  const auto ask = [&](search::Prover& prover) {
    for (int i = 0; i < 300; ++i) {
      const Position position = after_random_moves(game, random() % 5, random);
      ASSERT_EQ(prover.prove({position}, UINT64_MAX, 1, JobControl{}),
                table.table().result(position, Side::Left) == Result::Win);
    }
  };
  ask(*first);
  first->save([&](ByteView record) { second->load(record); });
  ask(*second);
  EXPECT_LT(second->nodes(), first->nodes() / 2);
}

TEST(SumsSearch, IsRightOnSeveralThreadsAndInLittleMemory) {
  const GamePtr game = parse_game("domineering:6x6");
  for (const std::size_t bytes : {200 << 10, 40 << 20}) {
    MemoryBudget budget(bytes);
    search::Searcher searcher(*game, budget);
    with_threads(4, [&] {
      EXPECT_EQ(searcher.outcome(game->start(), {JobControl{}, UINT64_MAX, 4}), Outcome::N);
    });
  }
}

}  // namespace
}  // namespace posdb
