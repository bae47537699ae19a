#include "tools/suite/selection.h"

#include <map>
#include <set>

#include "tests/support/support.h"
#include "tools/suite/diagram_space.h"

namespace posdb {
namespace {

std::vector<Position> chosen(const TableReader& table, const suite::Selection& selection,
                             suite::Shortfall* shortfall = nullptr) {
  std::vector<Position> positions;
  run_job({.threads = 2}, [&](MemoryBudget& budget, JobControl& control) {
    const auto ending = select(table, selection, budget, control, [&](const Example& example) {
      positions.push_back(example.position);
    });
    if (shortfall != nullptr) *shortfall = ending;
  });
  return positions;
}

std::multiset<Position> as_set(const std::vector<Position>& positions) {
  return {positions.begin(), positions.end()};
}

void play_out(const Game& game, const Position& position, Side mover,
              std::multiset<Position>& seen) {
  if (seen.contains(position)) return;
  seen.insert(position);
  for (const Move& move : game.rules().moves(position, mover))
    play_out(game, after(position, move), opponent(mover), seen);
}

TEST(Selection, ReachableIsWhatAlternatePlayReaches) {
  for (const auto& [name, count] : std::map<std::string, int>{{"tictactoe", 5478},
                                                              {"hex:3", 5514},
                                                              {"mnk:4,2,2", 0},
                                                              {"col:cycle:7", 0},
                                                              {"connect4:2x5", 0},
                                                              {"nogo:cycle:6", 0},
                                                              {"snort:grid:3x3", 0},
                                                              {"nodekayles:petersen", 0},
                                                              {"nim:2,3,4", 60}}) {
    const Solved game(name);
    std::multiset<Position> seen;
    play_out(game.game(), game.game().start(), Side::Left, seen);
    EXPECT_TRUE(as_set(chosen(game.table(), {.reachable = true})) == seen) << name;
    EXPECT_TRUE(count == 0 || std::ssize(seen) == count) << name;
  }
}

TEST(Selection, FiltersAgreeWithLookingAtEveryPosition) {
  for (const char* name : {"hex:3", "tictactoe", "col:complete:7", "col:petersen", "nim:9,9,9"}) {
    const Solved game(name, true);
    for (const Outcome outcome : {Outcome::L, Outcome::P, Outcome::N}) {
      for (const int most : {2, 8}) {
        std::multiset<Position> expected;
        for_each_arrangement(game.game(), [&](const Position& position) {
          const int stones = game.game().encoder().stones(position);
          if (game.table().outcome(position) == outcome && stones >= 1 && stones <= most)
            expected.insert(position);
        });
        suite::Selection selection{.classes = suite::Classes().set(index(outcome)),
                                   .stones = {1, most}};
        EXPECT_TRUE(as_set(chosen(game.table(), selection)) == expected) << name << outcome;
        selection.sample = 1'000'000;
        selection.per_tier = most == 8;
        EXPECT_TRUE(as_set(chosen(game.table(), selection)) == expected) << name << outcome;
      }
    }
  }
}

TEST(Selection, ListsWhatItWouldFindRankByRank) {
  for (const char* name : {"hex:3", "col:cycle:6", "nim:2,3,4"}) {
    const Solved game(name);
    MemoryBudget budget(1 << 30);
    const suite::DiagramSpace space(
        dynamic_cast<const DiagramLayout&>(game.table().layout()).stored(),
        suite::Classes().set(index(Outcome::L)).set(index(Outcome::N)), game.game(),
        game.game().start(), budget);
    for (int stones = 0; stones <= game.game().encoder().max_stones(); ++stones) {
      const auto third = static_cast<int>(space.size(stones) / 3);
      std::vector<suite::Candidate> listed;
      std::vector<suite::Candidate> expected;
      space.list(stones, third, third, false,
                 [&](const suite::Candidate& next) { listed.push_back(next); });
      for (int rank = third; rank < 2 * third; ++rank) expected.push_back(space.at(stones, rank));
      EXPECT_EQ(listed, expected) << name;
    }
  }
}

TEST(Selection, SamplesEvenly) {
  const Solved game("col:complete:7");  // 57 legal positions.
  std::map<Position, double> times;
  for (std::uint64_t seed = 0; seed < 570; ++seed) {
    for (const Position& position : chosen(game.table(), {.sample = 5, .seed = seed}))
      ++times[position];
  }
  double chi_square = 0;
  for (const auto& [position, count] : times) chi_square += (count - 50) * (count - 50) / 50;
  EXPECT_EQ(times.size(), 57);
  EXPECT_LT(chi_square, 95);  // The 99.9th percentile.
}

TEST(Selection, SamplesEvenlyWhereLegalPositionsAreRareAndPastCounting) {
  const Solved game("col:path:70");
  const std::vector<Position> positions = chosen(game.table(), {.sample = 4000});
  EXPECT_EQ(std::set(positions.begin(), positions.end()).size(), 4000);
  // Half of the legal positions have a middle vertex empty, and sqrt(2) - 1 of them an end.
  const auto share_empty = [&](int site) {
    return static_cast<double>(std::ranges::count(
               positions, kEmpty, [&](const Position& position) { return position[site]; })) /
           4000;
  };
  EXPECT_NEAR(share_empty(35), 0.5, 0.03);
  EXPECT_NEAR(share_empty(0), 0.414, 0.03);
}

TEST(Selection, FindsTheSamePositionsWhenItsCountsGoToAFile) {
  const Solved game("hex:5");
  const auto space = [&](MemoryBudget& budget) {
    return suite::DiagramSpace(dynamic_cast<const DiagramLayout&>(game.table().layout()).stored(),
                               suite::Classes().set(index(Outcome::L)), game.game(),
                               game.game().start(), budget);
  };
  MemoryBudget roomy(1 << 30);
  const suite::DiagramSpace held = space(roomy);
  MemoryBudget cramped((roomy.limit() - roomy.room()) * 3 / 4);
  const suite::DiagramSpace spilled = space(cramped);
  for (int stones = 1; stones <= 25; ++stones) {
    ASSERT_EQ(spilled.size(stones), held.size(stones));
    const double rank = std::floor(held.size(stones) / 3);
    EXPECT_EQ(spilled.at(stones, rank), held.at(stones, rank));
  }
}

TEST(Selection, GivesUpOnAFilterThatMatchesNothing) {
  const Solved game("hex:5");
  suite::Shortfall shortfall;
  EXPECT_TRUE(chosen(game.table(),
                     {.sample = 5, .stones = {25, 25}, .critical = true, .tries = 3000}, &shortfall)
                  .empty());
  EXPECT_THAT(shortfall.reason, testing::HasSubstr("after 3,000 tries"));
  EXPECT_THAT([&] { chosen(game.table(), {}); }, Fails<InputError>("847,288,609,443 rows"));
}

}  // namespace
}  // namespace posdb
