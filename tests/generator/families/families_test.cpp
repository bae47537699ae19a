#include "generator/graph/families.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "solver/graph/game_chromatic.h"
#include "solver/value/calculator.h"
#include "solver/value/evaluator.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

// The families' rules, written out on strings with nothing of the product's.

using Text = std::string;

struct Spelled {
  std::string name;
  std::function<bool(const Text&)> legal;
  /// Left's and Right's result moving first, if play is over.
  std::function<std::optional<std::array<int, 2>>(const Text&)> ending;
  std::function<std::vector<Text>(const Text&, int side)> tries;
};

constexpr std::array<int, 2> kLeftWon = {1, -1};
constexpr std::array<int, 2> kRightWon = {-1, 1};

std::vector<Text> with_stone(const Text& board, const Text& stones) {
  std::vector<Text> next;
  for (std::size_t i = 0; i < board.size(); ++i) {
    for (const char stone : board[i] == '.' ? stones : "") next.emplace_back(board)[i] = stone;
  }
  return next;
}

std::vector<Text> with_own_stone(const Text& board, int side) {
  return with_stone(board, side == 0 ? "X" : "O");
}

bool has_run(const Text& board, int width, int length, char stone) {
  for (int from = 0; from < std::ssize(board); ++from) {
    for (const auto& [dx, dy] : {std::pair(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
      int run = 0;
      for (int x = from % width, y = from / width;
           x >= 0 && x < width && y * width < std::ssize(board) && board[y * width + x] == stone;
           x += dx, y += dy)
        ++run;
      if (run >= length) return true;
    }
  }
  return false;
}

std::set<int> group_at(const Text& board, const Graph& graph, int first) {
  std::set<int> group = {first};
  for (std::size_t before = 0; before < group.size();) {
    before = group.size();
    for (const int v : std::set(group))
      std::ranges::copy_if(graph.neighbours(v), std::inserter(group, group.end()),
                           [&](int w) { return board[w] == board[first]; });
  }
  return group;
}

/// On the triangle 0123/456/78/9.
bool has_y(const Text& board, char stone) {
  static const Graph graph =
      Graph::joining(10, {{0, 1, 4}, {1, 2, 5}, {2, 3, 6}, {4, 5, 7}, {5, 6, 8}, {7, 8, 9}});
  const auto joins = [&](int first) {
    if (board[first] != stone) return false;
    const std::set<int> group = group_at(board, graph, first);
    const auto has = [&](int v) { return group.contains(v); };
    return std::ranges::any_of(std::array{0, 4, 7, 9}, has) &&
           std::ranges::any_of(std::array{3, 6, 8, 9}, has);
  };
  return std::ranges::any_of(std::array{0, 1, 2, 3}, joins);
}

/// On the rhombus 012/345/678.
bool has_crossing(const Text& board, char stone, std::array<int, 3> near, std::array<int, 3> far) {
  static const Graph graph = Graph::joining(
      9, {{0, 1, 3}, {1, 2, 4}, {3, 4, 6}, {4, 6, 7}, {2, 4, 5}, {4, 5, 7}, {5, 7, 8}});
  return std::ranges::any_of(near, [&](int first) {
    return board[first] == stone &&
           std::ranges::any_of(
               far, [group = group_at(board, graph, first)](int v) { return group.contains(v); });
  });
}

std::vector<Spelled> spelled_families() {
  using Ending = std::optional<std::array<int, 2>>;
  const auto always = [](const Text& /*board*/) { return true; };
  const auto never = [](const Text& /*board*/) { return Ending(); };
  const auto is_full = [](const Text& board) { return board.find('.') == Text::npos; };
  const auto dominoes = [](const std::array<std::vector<std::vector<int>>, 2>& edges) {
    return [edges](const Text& board, int side) {
      std::vector<Text> next;
      for (const auto& edge : edges[side]) {
        if (board[edge[0]] != '.' || board[edge[1]] != '.') continue;
        next.emplace_back(board)[edge[0]] = 'X';
        next.back()[edge[1]] = 'X';
      }
      return next;
    };
  };
  const auto grid = graphs::grid({4, 3}).edges();
  std::array<std::vector<std::vector<int>>, 2> by_direction;
  for (const auto& edge : grid) by_direction[edge[1] == edge[0] + 1 ? 1 : 0].push_back(edge);
  const Graph wheel = graphs::wheel(5);
  const Graph small = graphs::grid({4, 2});
  const auto sees = [wheel](const Text& board, int v, char colour) {
    return std::ranges::any_of(wheel.neighbours(v), [&](int w) { return board[w] == colour; });
  };
  const auto never_beside = [=](char stone, char other) {
    return [=](const Text& board) {
      return std::ranges::none_of(std::array{0, 1, 2, 3, 4, 5}, [&](int v) {
        return board[v] == stone && sees(board, v, other);
      });
    };
  };
  return {
      {"hex:3", always,
       [](const Text& board) {
         return has_crossing(board, 'X', {0, 1, 2}, {6, 7, 8})   ? kLeftWon
                : has_crossing(board, 'O', {0, 3, 6}, {2, 5, 8}) ? kRightWon
                                                                 : Ending();
       },
       with_own_stone},
      {"mnk:4,2,3",
       [](const Text& board) { return !has_run(board, 4, 3, 'X') || !has_run(board, 4, 3, 'O'); },
       [=](const Text& board) {
         return has_run(board, 4, 3, 'X')   ? kLeftWon
                : has_run(board, 4, 3, 'O') ? kRightWon
                : is_full(board)            ? Ending({0, 0})
                                            : Ending();
       },
       with_own_stone},
      {"col:wheel:5",
       [=](const Text& board) {
         return never_beside('X', 'X')(board) && never_beside('O', 'O')(board);
       },
       never, with_own_stone},
      {"snort:wheel:5", never_beside('X', 'O'), never, with_own_stone},
      {"nodekayles:wheel:5", never_beside('X', 'X'), never,
       [](const Text& board, int /*side*/) { return with_stone(board, "X"); }},
      {"connect4:5x2",
       [](const Text& board) {
         for (int i = 0; i < 5; ++i) {
           if (board[i] != '.' && board[i + 5] == '.') return false;
         }
         return !has_run(board, 5, 4, 'X') || !has_run(board, 5, 4, 'O');
       },
       [=](const Text& board) {
         return has_run(board, 5, 4, 'X')   ? kLeftWon
                : has_run(board, 5, 4, 'O') ? kRightWon
                : is_full(board)            ? Ending({0, 0})
                                            : Ending();
       },
       with_own_stone},
      {"y:4", always,
       [](const Text& board) {
         return has_y(board, 'X') ? kLeftWon : has_y(board, 'O') ? kRightWon : Ending();
       },
       with_own_stone},
      {"makerbreaker:3,3,3", always,
       [=](const Text& board) {
         return has_run(board, 3, 3, 'X') ? kLeftWon : is_full(board) ? kRightWon : Ending();
       },
       with_own_stone},
      {"notakto:4,3,3", always,
       [](const Text& board) {
         return has_run(board, 4, 3, 'X') ? Ending({1, 1}) : Ending();
       },
       [](const Text& board, int /*side*/) { return with_stone(board, "X"); }},
      {"nogo:grid:4x2",
       [small](const Text& board) {
         const auto breathes = [&](int v) {
           return std::ranges::any_of(small.neighbours(v), [&](int w) { return board[w] == '.'; });
         };
         for (int v = 0; v < small.size(); ++v) {
           if (board[v] != '.' && std::ranges::none_of(group_at(board, small, v), breathes))
             return false;
         }
         return true;
       },
       never, with_own_stone},
      {"domineering:4x3", always, never, dominoes(by_direction)},
      {"cram:4x3", always, never, dominoes({grid, grid})},
      {"arckayles:wheel:5", always, never, dominoes({wheel.edges(), wheel.edges()})},
      {"colouring:3:wheel:5",
       [=](const Text& board) {
         return std::ranges::none_of(std::array{0, 1, 2, 3, 4, 5}, [&](int v) {
           return board[v] != '.' && sees(board, v, board[v]);
         });
       },
       [=](const Text& board) {
         for (int v = 0; v < wheel.size(); ++v) {
           if (board[v] == '.' && sees(board, v, 'A') && sees(board, v, 'B') && sees(board, v, 'C'))
             return Ending(kRightWon);
         }
         return is_full(board) ? kLeftWon : Ending();
       },
       [](const Text& board, int /*side*/) { return with_stone(board, "ABC"); }}};
}

Text text_of(const Game& game, const Position& position) {
  Text text = Notation(game).spell(position);
  std::erase(text, '/');
  return text;
}

class SpelledFamily : public testing::TestWithParam<std::size_t> {
 protected:
  std::vector<Text> options(const Text& board, int side) const {
    std::vector<Text> next = rules.ending(board) ? std::vector<Text>{} : rules.tries(board, side);
    std::erase_if(next, std::not_fn(rules.legal));
    return next;
  }

  /// `sign` is -1 in misère play.
  int result(const Text& board, int side, int sign) {
    const auto [known, is_new] = results_.try_emplace({board, side, sign}, -1);
    if (!is_new) return known->second;
    if (const auto over = rules.ending(board)) return known->second = sign * (*over)[side];
    const std::vector<Text> next = options(board, side);
    for (const Text& option : next)
      known->second = std::max(known->second, -result(option, 1 - side, sign));
    return next.empty() ? known->second = -sign : known->second;
  }

  const Spelled rules = spelled_families().at(GetParam());

 private:
  std::map<std::tuple<Text, int, int>, int> results_;
};

TEST_P(SpelledFamily, HasTheResultsOfItsRules) {
  for (const int sign : {1, -1}) {
    const Solved table(rules.name, sign < 0);
    int wrong = 0;
    for_each_arrangement(table.game(), [&](const Position& position) {
      const Text board = text_of(table.game(), position);
      const Outcome expected = rules.legal(board)
                                   ? outcome_of(static_cast<Result>(result(board, 0, sign)),
                                                static_cast<Result>(result(board, 1, sign)))
                                   : Outcome::Illegal;
      wrong += static_cast<int>(table.table().outcome(position) != expected);
    });
    EXPECT_EQ(wrong, 0) << title(table.game().spec());
    expect_agrees_with_plain_solver(table.game(), {.depth = true});
  }
}

TEST_P(SpelledFamily, KnowsWhatAlternatePlayReaches) {
  const GamePtr game = parse_game(rules.name);
  std::set<Text> reached;
  std::set<Text> now = {text_of(*game, game->start())};
  for (int turn = 0; !now.empty(); ++turn) {
    reached.insert(now.begin(), now.end());
    for (const Text& board : std::exchange(now, {}))
      std::ranges::copy(options(board, turn % 2), std::inserter(now, now.end()));
  }
  int wrong = 0;
  for_each_arrangement(*game, [&](const Position& position) {
    wrong += static_cast<int>(game->rules().reachable(position) !=
                              reached.contains(text_of(*game, position)));
  });
  EXPECT_EQ(wrong, 0) << rules.name;
}

TEST_P(SpelledFamily, IsSearchedAndValuedAsItsTableSays) {
  const Solved table(rules.name);
  const GamePtr game = parse_game(rules.name);
  const JobControl control;
  MemoryBudget budget(64 << 20);
  search::Searcher searcher(*game, budget);
  value::Calculator calculator(64 << 20, control);
  const Notation notation(*game);
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Position position = random_position(*game, random);
    const Outcome outcome = table.table().outcome(position);
    ASSERT_EQ(notation.parse(notation.spell(position)), position);
    if (outcome == Outcome::Illegal) continue;
    ASSERT_EQ(searcher.outcome(position, {control}), outcome) << rules.name;
    if (value::has_values(*game)) {
      ASSERT_EQ(calculator.values().outcome(calculator.value(game, position)), outcome)
          << rules.name;
    }
    for (const Move& move : game->rules().moves(position, Side::Right))
      ASSERT_EQ(notation.parse_move(position, Side::Right, notation.spell(position, move)), move);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, SpelledFamily,
                         testing::Range<std::size_t>(0, spelled_families().size()));

TEST(ConnectFour, IsSearchedAsItsTableSays) {
  const Solved table("connect4:5x4");
  EXPECT_EQ(table.count(Outcome::D), "1486873");
  MemoryBudget budget(64 << 20);
  search::Searcher searcher(table.game(), budget);
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    const Position position = random_position(table.game(), random);
    if (table.table().outcome(position) == Outcome::Illegal) continue;
    ASSERT_EQ(searcher.outcome(position, {JobControl{}}), table.table().outcome(position));
  }
}

TEST(GameChromaticNumber, IsWhereTheColouringGameTurns) {
  const JobControl control;
  EXPECT_EQ(game_chromatic_number(graphs::cycle(4), 1 << 20, control), 3);
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    const Graph graph = random_graph(1 + i % 7, 30 + i, random);
    const int least = game_chromatic_number(graph, 1 << 20, control);
    for (int colours = 1; colours <= least; ++colours) {
      const auto table = solve_in_memory(*game_on(fmt::format("colouring:{}", colours), graph));
      EXPECT_EQ(result_for(table->header().start, Side::Left) == Result::Win, colours == least);
    }
  }
}

}  // namespace

}  // namespace posdb
