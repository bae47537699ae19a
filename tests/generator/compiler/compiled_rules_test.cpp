#include <fmt/format.h>

#include <set>

#include "generator/rule_file/rule_file.h"
#include "solver/value/calculator.h"
#include "solver/value/evaluator.h"
#include "tests/support/random_rules.h"

namespace posdb {
namespace {

/// What a rule file says, read off site by site with no masks and no shortcuts.
class PlainRules {
 public:
  explicit PlainRules(const GameSpec& spec)
      : file_(rule_file::read_rule_file(spec.definition, spec, Origin::Table)) {}

  bool legal(const Position& position) const {
    return !file_.floating_stone(position) && !file_.holds(file_.illegal, position) &&
           verdict(position) != Outcome::Illegal;
  }

  std::optional<Outcome> verdict(const Position& position) const {
    std::vector<Outcome> met;
    for (const auto& ending : file_.endings) {
      if (file_.holds(ending.condition, position)) met.push_back(ending.outcome);
    }
    if (met.empty()) return std::ranges::count(position, kEmpty) == 0 ? file_.full : std::nullopt;
    return met.size() == 1 ? met[0] : file_.both.value_or(Outcome::Illegal);
  }

  std::vector<Move> moves(const Position& position, Side side) const {
    std::vector<Move> found;
    for (const Move& move : file_.placements[index(side)]) {
      const bool fits =
          std::ranges::all_of(move, [&](Change change) { return position[change.site] == kEmpty; });
      if (fits && !verdict(position) && legal(after(position, move))) found.push_back(move);
    }
    return found;
  }

 private:
  rule_file::RuleFile file_;
};

void expect_alike(const Rules& compiled, const PlainRules& plain, const Position& position) {
  ASSERT_EQ(compiled.legal(position), plain.legal(position));
  if (!plain.legal(position)) return;
  for (const Side side : kSides) {
    const std::vector<Move> moves = plain.moves(position, side);
    ASSERT_TRUE(compiled.moves(position, side) == moves);
    const std::optional<Outcome> over = plain.verdict(position);
    ASSERT_EQ(compiled.final_result(position, side), over ? result_for(*over, side)
                                                     : moves.empty()
                                                         ? std::optional(compiled.stuck())
                                                         : std::nullopt);
  }
}

TEST(CompiledRules, AreThePlainOnesOnEveryPosition) {
  Random random(1);
  for (int i = 0; i < 120; ++i) {
    const GamePtr game = stored_game(random_rules(random));
    SCOPED_TRACE(game->spec().definition);
    const PlainRules plain(game->spec());
    std::array<std::set<Position>, 2> reached;
    const auto visit = [&](const auto& self, const Position& position, Side mover) -> void {
      if (!reached[index(mover)].insert(position).second) return;
      for (const Move& move : plain.moves(position, mover))
        self(self, after(position, move), opponent(mover));
    };
    visit(visit, game->start(), Side::Left);
    for_each_arrangement(*game, [&](const Position& position) {
      expect_alike(game->rules(), plain, position);
      const bool left = reached[0].contains(position);
      const bool right = reached[1].contains(position);
      ASSERT_EQ(game->rules().reachable(position), left || right);
      if (game->structure().impartial || !(left || right)) return;
      ASSERT_EQ(game->rules().turn(position),
                left && right ? std::nullopt : std::optional(left ? Side::Left : Side::Right));
    });
  }
}

// Shifts cross words there, and must not wrap round the board.
TEST(CompiledRules, AreThePlainOnesOnLargeBoards) {
  Random random(2);
  for (const char* rules :
       {"board = 'hex:11x11'\nleft.wins = { chain = 'X', joins = ['top', 'bottom'] }\nright.wins = "
        "{ chain = 'O', joins = ['left', 'right'] }",
        "board = 'grid:13x6'\ngravity = true\nleft.wins = { line = 'XXXXX' }\nright.wins = { line "
        "= 'OOOOO' }",
        "board = 'torus:12x12'\nillegal = [{ surrounded = 'X' }, { surrounded = 'O' }]",
        "board = 'gpetersen:70,9'\nillegal = { pair = 'XO', distance = 2 }",
        "board = 'grid:3x3'\nstates = 'ABCDEFGHI'\nplaces = ['A', 'E', 'I/I']\nillegal = { pair = "
        "'AI' }\nleft.wins = { sees = 'AE' }"}) {
    SCOPED_TRACE(rules);
    const GamePtr game = stored_game(rules);
    const PlainRules plain(game->spec());
    for (int i = 0; i < 4; ++i) expect_alike(game->rules(), plain, random_position(*game, random));
  }
}

TEST(CompiledRules, HaveRegionsThatAreGamesOfTheirOwn) {
  const JobControl control;
  value::Calculator calculator(64 << 20, control);
  Random random(3);
  for (int games = 0; games < 25;) {
    const GamePtr game = stored_game(random_rules(random));
    if (!value::has_values(*game)) continue;
    ++games;
    for_each_arrangement(*game, [&](const Position& position) {
      if (!game->rules().legal(position)) return;
      Form form;
      for (const Side side : kSides) {
        for (const Move& move : game->rules().moves(position, side))
          form[side].push_back(calculator.value(game, after(position, move)));
      }
      ASSERT_EQ(calculator.value(game, position), calculator.values().make(form))
          << game->spec().definition;
    });
  }
}

TEST(Structure, IsFoundHoweverTheRulesAreWorded) {
  const auto of = [](const std::string& rules) { return parse_game(rules)->structure(); };
  const std::string chains =
      "\nleft.wins = { chain = 'X', joins = ['right', ['a1', 'a2', 'a3']] }\nright.wins = { chain "
      "= 'O', joins = ['bottom', 'top'] }";
  EXPECT_TRUE(of("board = 'hex:3x3'" + chains).crossing);
  EXPECT_FALSE(of("board = 'hex:3x3'" + chains).can_be_drawn);
  EXPECT_FALSE(of("board = 'grid:3x3'" + chains).crossing);
  const std::string turned = "\nillegal = [{ pattern = 'XX', turned = true }, 'OO', 'O/O']";
  EXPECT_TRUE(of("board = 'grid:3x3'" + turned).conflicts->graph ==
              parse_game("col:grid:3x3")->structure().conflicts->graph);
  EXPECT_FALSE(of("board = 'grid:3x3'\nillegal = ['XX', 'O/O']").conflicts);
  EXPECT_EQ(of("board = 'grid:3x3'\nleft.wins = { line = 'XXX' }\nright.wins = { line = 'OOO' }")
                .lines->edges.size(),
            8);
}

}  // namespace
}  // namespace posdb
