#include "solver/plain/plain_solver.h"
#include "solver/runtime/parallel.h"
#include "solver/search/hex/hex_prover.h"
#include "solver/search/proof/proof_table.h"
#include "solver/solve.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

using search::HexRules;

bool is_playable(const Game& game, const Position& position) {
  return game.rules().legal(position) && !game.rules().ending(position);
}

TEST(Search, AgreesWithThePlainSolverOnEveryPosition) {
  Random random(3);
  const JobControl control;
  for (const bool misere : {false, true}) {
    std::vector<GamePtr> games = {random_lines(8, 7, misere, random)};
    for (const char* name : {"hex:3x3", "hex:4x2", "tictactoe", "mnk:4,2,3", "col:cycle:7",
                             "snort:star:6", "nodekayles:petersen", "nim:3,4,5"})
      games.push_back(parse_game(name, {.misere = misere}));
    for (const GamePtr& game : games) {
      const PlainSolver plain(*game);
      MemoryBudget budget(64 << 20);
      search::Searcher searcher(*game, budget);
      int wrong = 0;
      for_each_arrangement(*game, [&](const Position& position) {
        if (plain.outcome(position) != Outcome::Illegal)
          wrong +=
              static_cast<int>(searcher.outcome(position, {control}) != plain.outcome(position));
      });
      EXPECT_EQ(wrong, 0) << title(game->spec());
    }
  }
}

/// Each rule alone, and then all of them.
std::vector<HexRules> hex_rules() {
  std::vector<HexRules> sets;
  for (const auto rule : {&HexRules::dead, &HexRules::captured, &HexRules::vulnerable,
                          &HexRules::connections, &HexRules::proofs})
    sets.emplace_back(HexRules{false, false, false, false, false}).*rule = true;
  sets.emplace_back();
  return sets;
}

int count_wrong(const Oracle& table, const std::vector<Position>& positions, HexRules rules) {
  MemoryBudget budget(64 << 20);
  const auto prover =
      search::make_hex_prover(table.game().structure().crossing.value(), budget, rules);
  int wrong = 0;
  for (const Position& position : positions) {
    for (const Side side : kSides)
      wrong += static_cast<int>(prover->prove({position, side}, UINT64_MAX, 1, JobControl{}) !=
                                (table.result(position, side) == Result::Win));
  }
  return wrong;
}

std::vector<Position> with_empty_cells(const Game& game, int empty, int count, Random& random) {
  std::vector<Position> positions;
  while (std::ssize(positions) < count) {
    Position position = game.start();
    const std::vector<int> order = random_order(game.sites(), random);
    for (int i = empty; i < game.sites(); ++i) position[order[i]] = stone(kSides[i % 2]);
    if (is_playable(game, position)) positions.push_back(position);
  }
  return positions;
}

TEST(HexSearch, EachRuleHoldsOnEveryPositionOfASmallBoard) {
  const Solved table("hex:4x3");
  std::vector<Position> positions;
  for_each_arrangement(table.game(), [&](const Position& position) {
    if (is_playable(table.game(), position)) positions.push_back(position);
  });
  for (const HexRules rules : hex_rules())
    EXPECT_EQ(count_wrong(table.table(), positions, rules), 0);
}

TEST(HexSearch, EachRuleHoldsOnASampleOfSixBySix) {
  const Solved table("hex:6x6");
  Random random(4);
  for (const HexRules rules : hex_rules())
    EXPECT_EQ(count_wrong(table.table(), with_empty_cells(table.game(), 12, 2000, random), rules),
              0);
  for (int empty = 14; empty <= 30; empty += 2)
    EXPECT_EQ(count_wrong(table.table(),
                          with_empty_cells(table.game(), empty, 40 * (32 - empty), random), {}),
              0)
        << empty;
}

TEST(HexSearch, HoldsOnBoardsOfSeveralWords) {
  Random random(5);
  for (const char* name : {"hex:11", "hex:19"}) {
    const GamePtr game = parse_game(name);
    for (const Position& position : with_empty_cells(*game, 16, 5, random))
      EXPECT_EQ(count_wrong(*solve_in_memory(*game, {.from = position}), {position}, {}), 0);
  }
}

TEST(Search, IsRightOnAnyThreadsAndInLittleMemory) {
  Random random(6);
  const JobControl control;
  for (const char* name : {"hex:5x5", "mnk:4,4,4", "col:grid:4x3"}) {
    const Solved table(name);
    for (const int threads : {1, 2, 8}) {
      MemoryBudget budget(400 << 10);
      search::Searcher searcher(table.game(), budget);
      with_threads(threads, [&] {
        for (const Position& position :
             with_empty_cells(table.game(), table.game().sites() - 2, 4, random))
          EXPECT_EQ(searcher.outcome(position, {control, UINT64_MAX, threads}),
                    table.table().outcome(position))
              << name;
      });
    }
  }
}

TEST(Solver, SuggestsMovesThatKeepTheResult) {
  Random random(7);
  for (const char* name : {"hex:5x5", "mnk:4,4,3", "snort:grid:3x3"}) {
    const Solved table(name);
    Solver solver(parse_game(name), {.method = Method::Search, .resources = {.threads = 2}});
    for (int i = 0; i < 200; ++i) {
      const Position position = random_position(table.game(), random);
      if (!is_playable(table.game(), position)) continue;
      solver.prepare(position);
      const std::vector<Move> best = best_moves(table.table(), position, kSides[i % 2]);
      if (!best.empty()) {
        EXPECT_THAT(best, testing::Contains(solver.suggest(position, kSides[i % 2]).value().move))
            << name;
      }
    }
  }
}

TEST(Solver, GuessesAMoveButNeverAResultWhenTimeIsUp) {
  Solver solver(parse_game("hex:19"), {.seconds = 0.05});
  const Position start = solver.game().start();
  solver.prepare(start);
  EXPECT_TRUE(solver.suggest(start, Side::Left));
  EXPECT_THROW(solver.outcome(start), Stopped);
  EXPECT_FALSE(solver.proved(start, Side::Left));
}

TEST(Solver, ChoosesItsAttemptsFromThePositionAlone) {
  using Kind = Attempt::Kind;
  const auto kinds = [](const char* name, bool with_depth = false, bool whole_game = false) {
    const GamePtr game = parse_game(name);
    std::vector<Kind> found;
    for (const Attempt attempt :
         choose_attempts(*game, game->start(), Method::Auto, with_depth, whole_game))
      found.push_back(attempt.kind);
    return found;
  };
  EXPECT_THAT(kinds("tictactoe"), testing::ElementsAre(Kind::Table, Kind::Search));
  EXPECT_THAT(kinds("mnk:5,5,4"), testing::ElementsAre(Kind::Search, Kind::Table, Kind::Search));
  EXPECT_THAT(kinds("nogo:grid:4x4"), testing::ElementsAre(Kind::ValuesOrTable, Kind::Search));
  EXPECT_THAT(kinds("nogo:path:30"),
              testing::ElementsAre(Kind::Search, Kind::ValuesOrTable, Kind::Search));
  EXPECT_THAT(kinds("col:path:30"), testing::ElementsAre(Kind::ValuesOrTable, Kind::Search));
  EXPECT_THAT(kinds("domineering:7x7"), testing::ElementsAre(Kind::Search));
  EXPECT_THAT(kinds("connect4:7x6", true, true), testing::ElementsAre(Kind::Search));
  EXPECT_THAT(kinds("hex:6"), testing::ElementsAre(Kind::Search));
  EXPECT_THAT(kinds("hex:6", true), testing::ElementsAre(Kind::Search, Kind::Table, Kind::Search));
  EXPECT_THAT(kinds("hex:6", false, true), testing::ElementsAre(Kind::Table, Kind::Search));
}

// Values alone take minutes for NoGo, and need several turns for Col.
TEST(Solver, OnOneThreadValuesAndATableTakeTurns) {
  for (const auto& [name, method] :
       {std::pair("nogo:grid:4x4", Method::Table), {"col:grid:4x5", Method::Values}}) {
    const GamePtr game = parse_game(name);
    Solver solver(game, {.resources = {.threads = 1}});
    EXPECT_EQ(solver.outcome(game->start()),
              Solver(game, {.method = method}).outcome(game->start()));
    EXPECT_FALSE(solver.nodes()) << name;
  }
}

TEST(Solver, SearchesWhereATableDoesNotFit) {
  Solver solver(parse_game("mnk:5,5,3"),
                {.whole_game = true, .resources = {.threads = 1, .memory = 20 << 20}});
  solver.prepare(solver.game().start());
  EXPECT_EQ(solver.outcome(solver.game().start()), Outcome::N);
  EXPECT_GT(solver.nodes(), 0U);
}

TEST(ProofTable, CanBeStoppedWhileItGrowsAndGoesOnLater) {
  struct Key {
    std::uint64_t number;
    std::uint64_t hash() const { return number * 0x9E3779B97F4A7C15; }
    bool operator==(const Key&) const = default;
  };
  MemoryBudget budget(std::size_t{1} << 28);
  search::ProofTable<Key, int> table(budget);
  std::uint64_t stored = 0;
  while (stored < 30'000 || !table.wants_to_grow()) {
    if (table.wants_to_grow()) table.grow(JobControl{});
    table.store({stored++}, {.work = 1}, 0);
  }
  const auto held = [&] {
    std::uint64_t count = 0;
    for (std::uint64_t number = 0; number < stored; ++number) count += table.find({number}) ? 1 : 0;
    return count;
  };
  const std::uint64_t before = held();
  int stops = 0;
  while (table.wants_to_grow()) {
    int checks = 0;
    JobControl control([&] {
      if (++checks == 2) control.stop();
    });
    try {
      table.grow(control);
    } catch (const Stopped&) {
      ASSERT_LT(++stops, 100);
    }
    EXPECT_EQ(held(), before);
  }
  EXPECT_GT(stops, 1);
}

}  // namespace

}  // namespace posdb
