#include "generator/game/explanation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "generator/families/registry.h"
#include "tests/support/random_rules.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

std::string told(const Game& game, const Reason& reason) {
  std::string text = reason.words + ":";
  for (const int site : reason.sites) text += " " + game.spec().names[site];
  return text;
}

std::string rules_told(const std::string& name, bool misere = false) {
  return fmt::format("{}", fmt::join(rules_in_words(*parse_game(name, {.misere = misere})), " "));
}

std::string rule_file_told(const std::string& rules, bool misere = false) {
  GameSpec spec = parse_game("cram:3x3", {.misere = misere})->spec();
  spec.rules = "rules";
  spec.definition = "board = 'grid:3x3'\n" + rules;
  return fmt::format("{}", fmt::join(rules_in_words(*built_in_games().make(spec)), " "));
}

TEST(Explanation, TellsTheRulesThatArePlayed) {
  using testing::HasSubstr;
  EXPECT_THAT(rules_told("hex:3"), HasSubstr("Left wins if a chain of X joins top and bottom."));
  EXPECT_THAT(rules_told("hex:3", true), HasSubstr("Right wins if a chain of X joins top"));
  EXPECT_THAT(parse_game("hex:3", {.misere = true})->presentation().legend,
              HasSubstr("each win into a loss"));
  EXPECT_THAT(rules_told("y:3", true), HasSubstr("Right wins if a chain of X joins top, left and"));
  EXPECT_THAT(rules_told("notakto:3,3,3", true), HasSubstr("last wins if X fills a line of 3."));
  EXPECT_EQ(rules_told("nim:2,3", true),
            "In turn, each player takes one stone or more from one heap. Who cannot move wins.");
  EXPECT_THAT(fmt::format("{}", fmt::join(rules_in_words(*game_of_lines("a b\nb c\n")), " ")),
              HasSubstr("Left wins if X fills one of the sets {a, b}, {b, c}."));
}

TEST(Explanation, PutsARuleFileIntoWords) {
  EXPECT_EQ(rule_file_told("about = 'Who cannot move loses'", true),
            "Left places X on an empty cell. Right places O on an empty cell. "
            "Who cannot move wins.");
  EXPECT_EQ(rule_file_told(R"(
    places = [{ pattern = "XX/X?", turned = true }, "O"]
    illegal = { pair = "XO", distance = [1, 2] }
    drawn = { all = [{ holds = "O", sets = [["a1", "c3"]] }, { not = "X" }] }
    stuck = "wins")"),
            "In turn, each player places the shape XX/X? (/ starts a row; ? is anything), in any "
            "rotation or reflection, on empty cells or O on an empty cell. "
            "It is forbidden that X is 1 or 2 steps from O. "
            "It is a draw if O fills all of {a1 and c3} and (it is not so that X is on the board). "
            "Otherwise, who cannot move wins.");
}

TEST(Explanation, MarksWhatEndedTheGame) {
  for (const auto& [name, position, expected] : std::vector<std::array<std::string, 3>>{
           {"tictactoe", "XXX/OXO/OOX", "X fills a line of 3: a1 b1 c1 b2 c3"},
           {"tictactoe", "XXO/OOX/XOX", "the board is full:"},
           {"hex:3", "XX./OX./OXO", "a chain of X joins top and bottom: b1 b2 b3"},
           {"connect4:4x2", "XXX./OOOO", "OOOO stands in a line: a2 b2 c2 d2"},
           {"y:3", "OXO/XX/.", "a chain of X joins top, left and right: b1 a2 b2"},
           {"makerbreaker:3,3,3", "X.O/X.O/X.X", "X fills a line of 3: a1 a2 a3"},
           {"notakto:3,3,3", "XX./.X./..X", "X fills a line of 3: a1 b2 c3"}}) {
    const GamePtr game = parse_game(name, {});
    EXPECT_EQ(told(*game, game->presentation().why_over(Notation(*game).parse(position))),
              expected);
  }
}

TEST(Explanation, NamesTheRuleAgainstAMove) {
  for (const auto& [name, position, site, expected] : std::vector<std::array<std::string, 4>>{
           {"tictactoe", "X../.../...", "a1", "the cell is taken: a1"},
           {"tictactoe", "XXX/OO./...", "c3", "the game is over:"},
           {"col:path:3", "X..", "1", "no stone may be next to one of its own colour: 0 1"},
           {"snort:path:4", "O...", "1", "no stone may be next to one of the other colour: 0 1"},
           {"nogo:grid:3x2", ".O./O..", "a1",
            "it is forbidden that a group of X has no empty neighbour: a1"},
           {"connect4:4x2", "..../....", "a1",
            "a stone must rest on the bottom row or on another stone: a1"},
           {"connect4:4x2", ".O../.X..", "b2", "the column is full: b2"},
           {"domineering:2x2", "../X.", "a1",
            "Left places X on 2 empty cells one above another: a1"}}) {
    const GamePtr game = parse_game(name, {});
    const Notation notation(*game);
    EXPECT_EQ(told(*game, why_no_move(*game, notation.parse(position), Side::Left,
                                      CellSet::only(notation.site_named(site).value_or(0)))),
              expected);
  }
}

TEST(Explanation, HasARuleForJustTheIllegalPositions) {
  for (const std::string name : {"tictactoe", "col:cycle:4", "snort:path:4", "nodekayles:path:4",
                                 "connect4:4x2", "nogo:grid:3x2", "colouring:3:wheel:4", "y:3"}) {
    const GamePtr game = parse_game(name, {});
    for_each_arrangement(*game, [&](const Position& position) {
      const bool is_legal = game->rules().legal(position);
      const Reason reason = game->presentation().why_illegal(position);
      ASSERT_EQ(reason.words.empty(), is_legal) << name;
      ASSERT_EQ(reason.sites.empty(), is_legal) << name;
    });
  }
}

TEST(Explanation, RightDoesLikewiseOnlyIfLeftHasTheSameMoves) {
  const std::string rules = "board = 'grid:3x1'\nmoves = 'XO -> OX'\n";
  EXPECT_EQ(
      rules_in_words(*stored_game(rules))[0],
      R"(Left changes "XO" into "OX". Right does likewise, with X and O in each other's place.)");
  EXPECT_THAT(
      rules_in_words(*stored_game(rules + "left.moves = 'XX -> OO'"))[0],
      testing::EndsWith(R"(Right changes "XO" into "OX", with X and O in each other's place.)"));
}

}  // namespace
}  // namespace posdb
