#include <fmt/format.h>

#include "solver/value/calculator.h"
#include "tests/support/random_rules.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

TEST(RuleFiles, AreSolvedRightlyWhateverTheySay) {
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    const std::string rules = random_rules(random);
    SCOPED_TRACE(rules);
    const GamePtr game = stored_game(rules, i % 2 == 0);
    JobOptions options{.depth = i % 3 == 0};
    if (const Position from = after(game->start(), {1, kRight});
        i % 5 == 0 && game->rules().legal(from))
      options.from = from;
    expect_agrees_with_plain_solver(*game, options);
  }
}

// With the same site order and mirror, a table has the same bytes, and takes the same work.
TEST(RuleFiles, GiveTheTablesOfTheirTwins) {
  for (const auto& [file, twin] : {std::pair("connect4", "connect4:5x4"),
                                   {"hex", "hex:4"},
                                   {"col", "col:petersen"},
                                   {"domineering", "domineering:4x4"}}) {
    for (const bool misere : {false, true}) {
      const Solved ours(fmt::format("rules:{}/../../examples/rules/{}.toml", POSDB_GOLDEN, file),
                        misere);
      EXPECT_EQ(ours.table().container().digest(),
                Solved(twin, misere).table().container().digest())
          << file;
    }
  }
}

TEST(RuleFiles, GiveTheValuesOfTheirTwins) {
  const JobControl control;
  value::Calculator calculator(64 << 20, control);
  const GamePtr snort = parse_game("snort:grid:4x2");
  const GamePtr twin = parse_game("board = 'grid:4x2'\nillegal = { pair = 'XO' }");
  for_each_arrangement(*snort, [&](const Position& position) {
    if (!snort->rules().legal(position)) return;
    ASSERT_EQ(calculator.value(twin, position), calculator.value(snort, position));
  });
  for (const char* board : {"domineering:2x2", "domineering:3x3"})
    EXPECT_EQ(calculator.evaluate(board).value, calculator.evaluate("+-1").value);
}

TEST(RuleFiles, NameTheLineAndTheCauseOfAnError) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"ilegal = 'XX'", "takes no 'ilegal'"},
           {"illegal = 'XZ'", "not 'Z'"},
           {"illegal = '.'", "empty board"},
           {"illegal = { pair = 'XX', distance = 0 }", "a distance"},
           {"illegal = { line = 'XX', turned = true }", "takes no 'turned'"},
           {"left.wins = { chain = 'X', joins = ['top', 'z9'] }", "z9"},
           {"left.wins = { line = 'XXXX' }", "could never hold"},
           {"illegal = ['XX', { pair = 'OO', distance = 5 }]", "could never hold"},
           {"places = 'X/X/X/X'", "could never hold"},
           {"places = 'XO'", "one kind of stone"},
           {"stuck = 'lose'", "loses, draws, wins"},
           {"gravity = 'yes'", "true or false"},
           {"illegal = XX", "not TOML"},
           {"illegal = " + std::string(20, '[') + std::string(20, ']'), "limit of 16"}}) {
    const std::string rules = "board = 'grid:3x3'\n" + line;
    EXPECT_THAT([&] { parse_game(rules); },
                testing::AllOf(Fails<InputError>("line 2: "), Fails<InputError>(cause)));
  }
  EXPECT_THAT([] { parse_game("\nboard = 'gird:3'"); },
              Fails<InputError>("line 2: board 'gird:3'"));
  EXPECT_THAT([] { parse_game("board = 'petersen'\nillegal = 'XX'"); },
              Fails<InputError>("no rows"));
  EXPECT_THAT([] { parse_game("board = 'path:3'\n" + std::string(20'000, '#')); },
              Fails<InputError>("16 KiB"));
}

TEST(RuleFiles, HaveNoNeighboursOnABoardOfLines) {
  for (const char* condition : {"{ pair = 'XX' }", "{ surrounded = 'X' }", "{ sees = 'XO' }",
                                "{ chain = 'X', joins = ['a1', 'c3'] }"}) {
    const std::string rules = fmt::format("board = 'mnk:3,3,3'\nillegal = {}", condition);
    EXPECT_THAT([&] { parse_game(rules); }, Fails<InputError>("grid:WxH"));
  }
  const GamePtr stored = stored_game("board = 'mnk:3,3,3'\nillegal = { pair = 'XX' }");
  EXPECT_FALSE(stored->rules().legal({1, 0, 0, 0, 0, 0, 0, 0, 1}));
}

TEST(RuleFiles, SayWhoWinsIfOneMoveMeetsTwoEndings) {
  const std::string atari_go =
      "board = 'grid:3x3'\nleft.wins = { surrounded = 'O' }\nright.wins = { surrounded = 'X' }\n";
  EXPECT_THAT([&] { parse_game(atari_go); },
              testing::ThrowsMessage<InputError>(
                  testing::ContainsRegex("move from [XO./]{11} to [XO./]{11} meets two endings")));
  EXPECT_EQ(Solved(atari_go + "both = 'last_mover_wins'")(".OX/OX./..."), "N");
  EXPECT_EQ(Solved(atari_go + "both = 'illegal'")(".OX/OX./..."), "R");
  EXPECT_TRUE(solve_in_memory(*stored_game(atari_go))->header().census ==
              Solved(atari_go + "both = 'illegal'").table().header().census);
  // An X can help either ending, but the two never hold together.
  EXPECT_NO_THROW(parse_game("board = 'grid:2x2'\nleft.wins = 'XX/XX'\ndrawn = 'X./OO'"));
  EXPECT_THAT(
      [] {
        parse_game(
            "board = 'grid:9x9'\nleft.wins = { line = 'XXXXXXXXX' }\ndrawn = 'XXXXXXXX/OOOOOOOO'");
      },
      Fails<InputError>("two endings"));
}

TEST(RuleFiles, AreRefusedAtOnceIfTheirConditionsAreTooLarge) {
  std::string rules = "board = 'complete:512'\nillegal = [";
  for (int i = 0; i < 1200; ++i) rules += "{sees='XO'},";
  EXPECT_THAT([&] { parse_game(rules + "]"); }, Fails<InputError>("limit of 1000000"));
}

TEST(RuleFiles, AskForTheMoverWhereStonesCannotTell) {
  const std::string rules = "\nstates = 'X'\nleft.places = 'X'\nright.places = ['X', 'XX']";
  const GamePtr row = parse_game("board = 'grid:5x1'" + rules);
  EXPECT_EQ(row->rules().side_to_move({1, 0, 1, 0, 1}), Side::Right);
  EXPECT_EQ(row->rules().side_to_move({1, 1, 0, 0, 0}), Side::Left);
  EXPECT_THAT(
      [&] {
        row->rules().side_to_move({1, 1, 1, 0, 0});
      },
      Fails<InputError>("either side"));
  const GamePtr large = parse_game(
      "board = 'grid:13x13'\nstates = 'X'\nleft.places = 'X'\nright.places = { pair = 'XX' }");
  EXPECT_THAT([&] { large->rules().side_to_move(Position(169, 1)); },
              Fails<InputError>("name the side"));
}

TEST(RuleFiles, NameOnlyTheEndingThatHappened) {
  const GamePtr game =
      parse_game(fmt::format("rules:{}/../../examples/rules/order-and-chaos.toml", POSDB_GOLDEN));
  Position position(16);
  std::fill_n(position.begin(), 4, kRight);
  EXPECT_EQ(game->presentation().why_over(position).words, "OOOO stands in a line");
}

}  // namespace

}  // namespace posdb
