#include "formats/graph/graph6.h"
#include "formats/notation/value_text.h"
#include "solver/plain/plain_solver.h"
#include "solver/runtime/parallel.h"
#include "solver/value/calculator.h"
#include "solver/value/graph_sweep.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

class Evaluation : public testing::Test {
 protected:
  std::string start_value(const std::string& name) {
    const GamePtr game = parse_game(name);
    return spell(values_, calculator_.value(game, game->start()));
  }

  Form options_of(const GamePtr& game, const Position& position) {
    Form form;
    for (const Side side : kSides) {
      for (const Move& move : game->rules().moves(position, side))
        form[side].push_back(calculator_.value(game, after(position, move)));
    }
    return form;
  }

  /// Move by move, with no regions and no symmetry.
  ValueId by_definition(const Game& game, const Position& position, const value::Barred& barred,
                        std::map<Position, ValueId>& known) {
    if (known.contains(position)) return known[position];
    Form form;
    for (const Side side : kSides) {
      for (const Move& move : game.rules().moves(position, side)) {
        if (!barred.sites[index(side)].intersects(move.sites()))
          form[side].push_back(by_definition(game, after(position, move), barred, known));
      }
    }
    return known[position] = values_.make(form);
  }

  JobControl control_;
  value::Calculator calculator_{std::size_t{1} << 30, control_};
  Values& values_ = calculator_.values();
};

TEST_F(Evaluation, AgreesWithTheTableAndWithTheDefinition) {
  Random random(13);
  for (const std::string rules : {"col", "snort", "nodekayles"}) {
    std::vector<GamePtr> games = {parse_game(rules + ":grid:5x3"), parse_game(rules + ":path:13"),
                                  parse_game(rules + ":gpetersen:7,2"), parse_game("nim:5,6,7")};
    for (int i = 0; i < 10; ++i) games.push_back(game_on(rules, random_graph(3 + i, 30, random)));
    for (const GamePtr& game : games) {
      const auto table = solve_in_memory(*game);
      for (int i = 0; i < 100; ++i) {
        const Position position = random_position(*game, random);
        if (table->outcome(position) == Outcome::Illegal) continue;
        const ValueId value = calculator_.value(game, position);
        ASSERT_EQ(values_.outcome(value), table->outcome(position)) << game->spec().name;
        ASSERT_EQ(value, values_.make(options_of(game, position))) << game->spec().name;
        if (game->spec().rules != "col") continue;
        const Simple parts = values_.simple(value).value_or(Simple{.ups = 1});
        ASSERT_TRUE(parts.ups == 0 && parts.nimber <= 1) << "a Col value is x or x*";
      }
    }
  }
}

TEST_F(Evaluation, TintsAndTwinsAgreeWithTheDefinition) {
  Random random(14);
  for (const std::string rules : {"col", "snort", "nodekayles", "arckayles"}) {
    for (const char* graph : {":star:6", ":complete:5", ":bipartite:3,4", ":path:6", ":wheel:4"}) {
      const GamePtr game = parse_game(rules + graph);
      for (int i = 0; i < 12; ++i) {
        value::Barred barred;
        for (int v = 0; v < 2 * game->sites(); ++v) {
          if (i > 0 && random() % 4 == 0) barred.sites[v % 2].insert(v / 2);
        }
        std::map<Position, ValueId> known;
        ASSERT_EQ(calculator_.value(game, game->start(), barred),
                  by_definition(*game, game->start(), barred, known))
            << rules << graph;
      }
    }
  }
}

TEST_F(Evaluation, ThreadsChangeNoValue) {
  for (const char* name :
       {"snort:grid:3x5", "nodekayles:grid:5x6", "domineering:4x5", "nogo:path:13"}) {
    const GamePtr game = parse_game(name);
    value::Calculator shared(64 << 20, control_, 5);
    with_threads(5, [&] {
      EXPECT_EQ(spell(shared.values(), shared.value(game, game->start())), start_value(name));
    });
  }
}

TEST_F(Evaluation, NodeKaylesOnAPathIsDawsonsChess) {
  std::vector<int> nimbers = {0};
  for (int n = 1; n <= 200; ++n) {
    CellSet reached;
    for (int v = 0; v < n; ++v)
      reached.insert(nimbers[std::max(0, v - 1)] ^ nimbers[std::max(0, n - v - 2)]);
    nimbers.push_back(*(CellSet::first(kMaxSites) - reached).begin());
  }
  for (const int n : {7, 64, 68, 128, 200}) {
    EXPECT_EQ(start_value("nodekayles:path:" + std::to_string(n)),
              spell(values_, values_.make(Simple{.nimber = nimbers[n]})));
  }
}

TEST_F(Evaluation, AMemoThatForgetsChangesNoValue) {
  value::Calculator cramped(1 << 20, control_);
  const GamePtr game = parse_game("nodekayles:grid:4x7");
  EXPECT_EQ(spell(cramped.values(), cramped.value(game, game->start())),
            start_value("nodekayles:grid:4x7"));
}

TEST(Solve, TakesWhicheverWayIsQuicker) {
  // The first is out of a table's reach, and the second out of the reach of values.
  for (const auto& [name, expected] :
       {std::pair("nim:60000,60000,60000,1", Outcome::N), {"snort:path:27", Outcome::N}}) {
    const GamePtr game = parse_game(name);
    EXPECT_EQ(solved_outcome(game, game->start()), expected);
  }
}

TEST(Sweep, AgreesWithThePlainSolver) {
  Random random(14);
  MemoryBudget budget(std::size_t{1} << 30);
  for (const char* rules : {"col", "snort", "nodekayles", "nogo", "arckayles"}) {
    for (const auto& [misere, with_value] :
         {std::pair(false, false), {false, true}, {true, false}}) {
      std::vector<value::Swept> graphs;
      std::vector<Outcome> expected;
      for (int i = 0; i < 40; ++i) {
        const Graph graph = random_graph(i % 9, 20 + i, random);
        const GamePtr game = game_on(rules, graph, misere);
        graphs.push_back({.text = to_graph6(graph)});
        expected.push_back(PlainSolver(*game).outcome(game->start()));
      }
      value::sweep(graphs, {rules, misere, with_value}, budget, JobControl());
      for (std::size_t i = 0; i < graphs.size(); ++i)
        EXPECT_EQ(graphs[i].outcome, expected[i]) << rules << " " << graphs[i].text;
    }
  }
}

}  // namespace
}  // namespace posdb
