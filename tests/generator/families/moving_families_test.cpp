#include <set>

#include "solver/value/calculator.h"
#include "solver/value/evaluator.h"
#include "tests/support/random_rules.h"
#include "tests/support/value_iteration.h"

namespace posdb {
namespace {

// Left's moves in each family, written out on strings with nothing of the product's.

class Grid {
 public:
  Grid(std::string cells, int width) : cells_(std::move(cells)), width_(width) {}

  /// '#' off the board.
  char at(int x, int y) const {
    return x < 0 || x >= width_ || y < 0 || y * width_ >= std::ssize(cells_)
               ? '#'
               : cells_[y * width_ + x];
  }
  Grid with(int x, int y, char cell) const {
    Grid next = *this;
    next.cells_[y * width_ + x] = cell;
    return next;
  }
  const std::string& cells() const { return cells_; }

 private:
  std::string cells_;
  int width_;
};

/// Adds the positions after the moves that start at a cell, in one of eight directions.
using MovesFrom =
    std::function<void(const Grid&, int x, int y, int dx, int dy, std::set<std::string>&)>;

void clobber_moves(const Grid& grid, int x, int y, int dx, int dy, std::set<std::string>& next) {
  if (dx * dy == 0 && grid.at(x, y) == 'X' && grid.at(x + dx, y + dy) == 'O')
    next.insert(grid.with(x, y, '.').with(x + dx, y + dy, 'X').cells());
}

void konane_moves(Grid grid, int x, int y, int dx, int dy, std::set<std::string>& next) {
  for (; dx * dy == 0 && grid.at(x, y) == 'X' && grid.at(x + dx, y + dy) == 'O' &&
         grid.at(x + 2 * dx, y + 2 * dy) == '.';
       x += 2 * dx, y += 2 * dy)
    next.insert(
        (grid = grid.with(x, y, '.').with(x + dx, y + dy, '.').with(x + 2 * dx, y + 2 * dy, 'X'))
            .cells());
}

void toads_moves(const Grid& grid, int x, int y, int dx, int dy, std::set<std::string>& next) {
  const int to = x + (grid.at(x + 1, y) == 'O' ? 2 : 1);
  if (dx == 1 && dy == 0 && grid.at(x, y) == 'X' && grid.at(to, y) == '.')
    next.insert(grid.with(x, y, '.').with(to, y, 'X').cells());
}

void breakthrough_moves(const Grid& grid, int x, int y, int dx, int dy,
                        std::set<std::string>& next) {
  const char target = grid.at(x + dx, y + dy);
  if (dy == -1 && grid.at(x, y) == 'X' && (target == '.' || (target == 'O' && dx != 0)))
    next.insert(grid.with(x, y, '.').with(x + dx, y + dy, 'X').cells());
}

void amazons_moves(const Grid& grid, int x, int y, int dx, int dy, std::set<std::string>& next) {
  for (int u = x + dx, v = y + dy; grid.at(x, y) == 'X' && grid.at(u, v) == '.'; u += dx, v += dy) {
    const Grid moved = grid.with(x, y, '.').with(u, v, 'X');
    for (int aim = 0; aim < 9; ++aim) {
      for (int i = 1; moved.at(u + i * (aim % 3 - 1), v + i * (aim / 3 - 1)) == '.'; ++i)
        next.insert(moved.with(u + i * (aim % 3 - 1), v + i * (aim / 3 - 1), 'A').cells());
    }
  }
}

void quixo_moves(Grid grid, int x, int y, int dx, int dy, std::set<std::string>& next) {
  const bool is_on_rim = grid.at(x - 1, y - 1) == '#' || grid.at(x + 1, y + 1) == '#';
  if (dx * dy != 0 || !is_on_rim || grid.at(x, y) == 'O' || grid.at(x + dx, y + dy) == '#') return;
  for (; grid.at(x + dx, y + dy) != '#'; x += dx, y += dy)
    grid = grid.with(x, y, grid.at(x + dx, y + dy));
  next.insert(grid.with(x, y, 'X').cells());
}

std::string cells_of(const Position& position) {
  std::string cells;
  for (const State state : position) cells += ".XOA"[state];
  return cells;
}

TEST(MovingFamilies, HaveTheMovesOfTheirRules) {
  for (const auto& [name, moves_from] :
       std::vector<std::pair<std::string, MovesFrom>>{{"clobber:9x9", clobber_moves},
                                                      {"konane:8x5", konane_moves},
                                                      {"toads:70", toads_moves},
                                                      {"breakthrough:4x6", breakthrough_moves},
                                                      {"amazons:4x5", amazons_moves},
                                                      {"quixo:5", quixo_moves}}) {
    const GamePtr game = parse_game(name);
    const Board board = game->spec().board;
    Random random(1);
    for (int tried = 0; tried < 40;) {
      Position position(game->sites());
      for (State& state : position)
        state =
            random() % 3 == 0 ? kEmpty : static_cast<State>(random() % game->encoder().states(0));
      if (!game->rules().legal(position) || game->rules().ending(position)) continue;
      ++tried;
      // Right's moves are Left's after a half turn, with X and O in each other's place.
      const auto turned = [](Position other) {
        for (State& state : other)
          state = state == kLeft || state == kRight ? kLeft + kRight - state : state;
        return Position(other.rbegin(), other.rend());
      };
      std::set<std::string> expected;
      for (int i = 0; i < 9 * board.cells(); ++i) {
        if (i % 9 != 4)
          moves_from({cells_of(position), board.columns}, board.x(i / 9), board.y(i / 9), i % 3 - 1,
                     i % 9 / 3 - 1, expected);
      }
      std::array<std::set<std::string>, 2> found;
      for (const Move& move : game->rules().moves(position, Side::Left))
        found[0].insert(cells_of(after(position, move)));
      for (const Move& move : game->rules().moves(turned(position), Side::Right))
        found[1].insert(cells_of(turned(after(turned(position), move))));
      ASSERT_EQ(found[0], expected) << name << " " << cells_of(position);
      ASSERT_EQ(found[1], expected) << name << " " << cells_of(position);
    }
  }
}

TEST(MovingFamilies, StartAsPlayersSetThemUp) {
  for (const auto& [name, start, can_repeat] :
       std::vector<std::tuple<std::string, std::string, bool>>{{"clobber:3x2", "XOXOXO", false},
                                                               {"konane:3x2", "..XOXO", false},
                                                               {"toads:7", "XX...OO", false},
                                                               {"breakthrough:1x5", "OO.XX", false},
                                                               {"amazons:3x2", "X....O", false},
                                                               {"quixo:2", "....", true}}) {
    const GamePtr game = parse_game(name);
    EXPECT_EQ(cells_of(game->start()), start);
    EXPECT_EQ(game->structure().can_repeat, can_repeat) << name;
  }
}

// Each follows from its options in a line or two.
TEST(MovingFamilies, HaveTheirKnownValues) {
  const JobControl control;
  value::Calculator calculator(64 << 20, control);
  for (const auto& [position, value] : {std::pair("[toads:3 X.O]", "*"),
                                        {"[toads:4 X.XO]", "1/2"},
                                        {"[clobber:2x1]", "*"},
                                        {"[clobber:3x1 XXO]", "^"}})
    EXPECT_EQ(calculator.evaluate(position).value, calculator.evaluate(value).value) << position;
  EXPECT_THAT([&] { calculator.evaluate("quixo:3"); }, Fails<InputError>("loopy"));
}

TEST(MovingRules, AreSearchedAndValuedAsAValueIterationSays) {
  const JobControl control;
  value::Calculator calculator(64 << 20, control);
  Random random(2);
  int with_values = 0;
  for (int i = 0; i < 80; ++i) {
    const GamePtr game = stored_game(random_moving_rules(random), i % 4 == 0);
    SCOPED_TRACE(game->spec().definition);
    const ValueIteration plain(*game);
    MemoryBudget budget(64 << 20);
    search::Searcher searcher(*game, budget);
    with_values += static_cast<int>(value::has_values(*game));
    for_each_arrangement(*game, [&](const Position& position) {
      const Outcome outcome = plain.outcome(position);
      if (outcome == Outcome::Illegal || random() % 8 != 0) return;
      ASSERT_EQ(searcher.outcome(position, {control}), outcome);
      if (value::has_values(*game)) {
        ASSERT_EQ(calculator.values().outcome(calculator.value(game, position)), outcome);
      }
    });
  }
  EXPECT_GT(with_values, 0);
}

TEST(MovingRules, NameTheLineAndTheCauseOfAnError) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"moves = 'X.'", "with -> between them"},
           {"moves = 'X. -> X'", "same shape"},
           {"moves = 'X* -> .X'", "list the kinds"},
           {"moves = 'X(. -> .(X'", "round brackets"},
           {"moves = 'X[. -> .X'", "square brackets"},
           {"moves = 'X. -> X.'", "changes nothing"},
           {"moves = 'XZ -> .X'", "not 'Z'"},
           {"moves = 'X... -> ...X'", "fits nowhere"},
           {"moves = { pair = 'XO. -> ..X' }", "two sites"},
           {"moves = { line = 'X. -> .X', turned = true }", "takes no 'turned'"},
           {"moves = { pattern = 'X -> .', then = 'X -> O' }", "it puts none"},
           {"moves = { pattern = '. -> X', if = { count = 'X' } }", "a bound"},
           {"places = 'X. -> .X'", "belongs under 'moves'"},
           {"start = 'X../...'", "6 sites, and the board 9"},
           {"start = 'X./..../...'", "needs 3 cells"},
           {"start = 'X../.../..Z'", "not 'Z'"}}) {
    const std::string rules = "board = 'grid:3x3'\n" + line;
    EXPECT_THAT([&] { parse_game(rules); },
                testing::AllOf(Fails<InputError>("line 2: "), Fails<InputError>(cause)));
  }
}

}  // namespace
}  // namespace posdb
