#include "formats/notation/position_list.h"
#include "formats/text/line_reader.h"
#include "formats/text/strings.h"
#include "generator/families/registry.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

using testing::ElementsAre;

std::string respell(const Game& game, std::string_view text) {
  return Notation(game).spell(Notation(game).parse(text));
}

struct Case {
  const char* game;
  const char* text;
  const char* expected;
};

TEST(Notation, ReadsEveryForm) {
  for (const Case& form : std::vector<Case>{
           {"tictactoe", "X.O/.X./...", "X.O/.X./..."},
           {"tictactoe", "x_o-x----", "X.O/.X./..."},
           {"tictactoe", "-o--x----", ".O./.X./..."},
           {"tictactoe", "x,b,o,b,x,b,b,b,b", "X.O/.X./..."},
           {"tictactoe", "X.O .X. ...", "X.O/.X./..."},
           {"tictactoe", "a1 C1, b2", "X.O/.X./..."},
           {"tictactoe", " Start ", ".../.../..."},
           {"hex:2", "b . \n . w \n", "X./.O"},
           {"col:path:3", "B.R", "X.O"},
           {"col:path:3", "2 1", ".OX"},
           {"nodekayles:path:3", "0 2", "X.X"},
           {"nodekayles:path:3", "X.O", "X.X"},
           {"nim:3,4,5", "1, 0, 4", "1,0,4"},
           {"nim:3,4,5", "1,4,5 1,0,5", "1,0,5"},
           {"nim:3,4,5", "start", "3,4,5"},
           {"hex:3", "B2a1c3", "O../.X./..X"},
           {"hex:3", "1. b2 a1 2.c3", "O../.X./..X"},
           {"hex:3", "c1 swap b2 resign", ".../.X./O.."},
           {"hex:3", "c1 swap-sides b2", "..X/.O./..."},
           {"hex:3", "a1 pass b2", "X../.X./..."},
           {"hex:3", "https://hexworld.org/board/#3r9c1,c1:sb2:pa1,c3", "X../.X./O.."},
           {"hex:3x2", "https://hexworld.org/board/#3x2c1", ".../..."},
           {"hex:3", "http://www.trmph.com/hex/board#3,b2a1", "O../.X./..."},
           {"hex:2", "y q \n p z \n", "XO/OX"},
           {"tictactoe", " X |   | O\n---+---+---\n   | X |  \n---+---+---\n - | - | -",
            "X.O/.X./..."},
           {"tictactoe", "|X| |O|\n| |X| |\n| | | |", "X.O/.X./..."},
           {"tictactoe", R"([["X", "", "O"], [null, "x", " "], [".", ".", "."]])", "X.O/.X./..."},
           {"tictactoe", "[1, 0, -1, 0, 1, 0, 0, 0, 0]", "X.O/.X./..."},
           {"tictactoe", "['a1', 'c1', 'b2']", "X.O/.X./..."},
           {"nim:3,4,5", "[1, 0, 4]", "1,0,4"},
           {"col:g6:?", "", ""}}) {
    EXPECT_EQ(respell(*parse_game(form.game), form.text), form.expected) << form.text;
  }
}

TEST(Notation, ReadsGridsAsProgramsPrintThem) {
  for (const char* text :
       {"1 0 2\n0 1 0\n0 0 0", "102010000", "1 . 2\n. 1 .\n. . .", "1 0 -1 0 1 0 0 0 0",
        "[[ 1  0 -1]\n [ 0  1  0]\n [ 0  0  0]]", "[ 1.  0. -1.  0.  1. -0.  0.  0.  0.]",
        "array([[ 1,  0, -1],\n       [ 0,  1,  0],\n       [ 0,  0,  0]], dtype=int8)",
        "[['X' ' ' 'O']\n [' ' 'X' ' ']\n [' ' ' ' ' ']]", "X.O|.X.|...",
        "  a b c\n1 X . O\n2 . X .\n3 . . .", "3 X . O 3\n2 . X . 2\n1 . . . 1\n  A B C",
        "   0  1  2\n0  1  0  2\n1  0  1  0\n2  0  0  0", ",a,b,c\n1,X,.,O\n2,.,X,.\n3,.,.,.",
        "+-------+\n| X . O |\n| . X . |\n| . . . |\n+-------+", "X.O 1\n.X. 2\n... 3",
        "A  X |   | O\n  ---+---+---\nB    | X |\n  ---+---+---\nC    |   |",
        "|   | a | b | c |\n|---|---|---|---|\n| 1 | X | | O |\n| 2 | | X | |\n| 3 | | | |",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │X│ │\n│ │ │ │\n└─┴─┴─┘"})
    EXPECT_EQ(respell(*parse_game("tictactoe"), text), "X.O/.X./...") << text;
  for (const Case& form :
       std::vector<Case>{{"tictactoe", "0 1 2\n1 0 0\n2 0 0", ".XO/X../O.."},
                         {"domineering:3x2", "..#|#..", "..X/X.."},
                         {"hex:2", "  a b\n 1\\B .\\1\n  2\\. W\\2", "X./.O"},
                         {"connect4:4x2", "| |O| | |\n|X|X|O| |\n 1 2 3 4", ".O../XXO."},
                         {"connect4:4x2", "a b c d\n. 2 . .\n1 1 2 .", ".O../XXO."},
                         {"connect4:4x2", "x,b,x,o,o,b,b,b", ".O../XXO."},
                         {"connect4:4x2", "b b a c", ".O../XXO."},
                         {"connect4:4x2", "bbac", ".O../XXO."},
                         {"connect4:4x2", "1. 2 2\n2. 1 3", ".O../XXO."},
                         {"connect4:4x2", "bb", ".O../.X.."},
                         {"connect4:4x2", "XXO./.O..", "XXO./.O.."},
                         {"connect4:7x6", "https://connect4.gamesolver.org/en/?pos=12",
                          "......./......./......./......./......./XO....."}})
    EXPECT_EQ(respell(*parse_game(form.game), form.text), form.expected) << form.text;
}

TEST(Notation, RefusesAGridWithTwoReadings) {
  for (const Case& form : std::vector<Case>{
           {"connect4:4x2", "XXO.\n.O..", "the bottom row comes first"},
           {"connect4:4x2", "[-1, 1, -1, -1, 0, 0, 1, -1]", "-1 could be an empty cell"},
           {"connect4:4x2", "[-1, -1, -1, -1, -1, -1, -1, -1]", "-1 could be an empty cell"},
           {"connect4:4x2", "b,b,b,b,x,b,b,b", "by rows or by columns"},
           {"connect4:4x2", "[1, 0, 2]", "they go from 1 to 4"},
           {"connect4:4x2", "a1", "row 1 is the top, and a stone in this column falls to a2"},
           {"connect4:4x2", "1 1 a", "the column is full"},
           {"connect4:4x2", "1 1 a2", "the column is full"},
           {"connect4:4x2", "https://connect4.gamesolver.org/?pos=1",
            "the link is to connect4:7x6"},
           {"connect4:2x2", "1 2\n2 1", "cells or a list of moves"},
           {"mnk:2,2,2", "[[[1, 0], [0, 0]], [[0, 0], [0, 1]]]", "planes"},
           {"mnk:2,2,2", "[[null, 0], [1, null]]", "two alphabets"},
           {"mnk:2,2,2", "1 2\n-1 0", "'2' and '-1'"},
           {"mnk:2,2,2", "#.|..", "'#' is not a cell"},
           {"mnk:2,2,2", "5 X .\n7 . O", "'5' is not a cell"},
           {"domineering:3x2", "..|#.|..", "row 1 has 2 cells"},
           {"hex:2", "2 X .\n1 . O", "numbered from the bottom"}}) {
    EXPECT_THAT([&] { respell(*parse_game(form.game), form.text); },
                Fails<InputError>(form.expected))
        << form.text;
  }
}

TEST(Notation, ReadsBackEveryMoveThatItPrints) {
  const std::vector<std::string> names = {"x",   "y",   "z",  "x-y",    "y-z", "(x)-(y)",
                                          "x=A", "x,y", "#1", "\x1b[m", "a\nb"};
  for (const char* game_name :
       {"arckayles:complete:11", "colouring:2:complete:11", "col:complete:11"}) {
    GameSpec spec = parse_game(game_name)->spec();
    spec.names = names;
    const GamePtr game = built_in_games().make(spec);
    const Notation notation(*game);
    const Position start = game->start();
    for (const Move& move : game->rules().moves(start, Side::Left)) {
      const std::string text = notation.spell(start, move);
      EXPECT_EQ(text, printable(text));
      EXPECT_EQ(notation.parse_move(start, Side::Left, text), move) << text;
      LineReader in = LineReader::from_text(text, "");
      PositionList list(notation, in);
      list.next();
      EXPECT_EQ(list.read().value().position, after(start, move)) << text;
    }
  }
}

TEST(Notation, EveryListOfMovesGivesTheMover) {
  for (const Case& form : std::vector<Case>{{"tictactoe", "b2 a1 c3", "Right"},
                                            {"tictactoe", "1. b2 a1 2. c3", "Right"},
                                            {"tictactoe", "b2a1", "Left"},
                                            {"tictactoe", R"(["b2", "a1", "c3"])", "Right"},
                                            {"tictactoe", "b2 pass", "Left"},
                                            {"tictactoe", "O../.X./..X", "none"},
                                            {"hex:3", "https://trmph.com/hex/board#3,b2", "Right"},
                                            {"connect4:5x4", "332", "Right"},
                                            {"nodekayles:path:3", "0", "Right"},
                                            {"cram:2x2", "a1-a2", "Right"},
                                            {"nim:3,4,5", "1,4,5 1,0,5 1,0,1", "Right"},
                                            {"nim:3,4,5", "1. 1,4,5 1,0,5", "Left"},
                                            {"nim:3,4,5", "1. 1,4,5", "Right"},
                                            {"nim:3,4,5", "(1): 1 4 5", "Right"},
                                            {"nim:5", "4 2 1", "Right"},
                                            {"nim:3,4,5", "1,4,5", "none"}}) {
    const std::optional<Side> mover = Notation(*parse_game(form.game)).read(form.text).mover;
    EXPECT_EQ(mover ? name(*mover) : "none", form.expected) << form.text;
  }
}

TEST(Notation, NamesTheCauseOfARefusal) {
  for (const Case& form : std::vector<Case>{
           {"hex:4x3", "X../.../.../...", "row 1 has 3 cells, where the board has 4 columns"},
           {"hex:4x3", "X.. ... ... ...", "4 columns"},
           {"hex:3", "x,b,b,b,o,b,b,b,b", "two alphabets"},
           {"tictactoe", "....B....", "two alphabets"},
           {"tictactoe", "a1 a1", "move 2"},
           {"tictactoe", "a1 a2 b1 b2 c1 c2", "move 6, 'c2': the game is already over"},
           {"tictactoe", "a1 d4", "no such cell"},
           {"tictactoe", "x,o,b,b,b,b,b,b,b,b,b,b,b,b,b,b", "16 cells"},
           {"tictactoe", "x,,o,b,b,b,b,b,b,b", "comma 2"},
           {"tictactoe", "130000000", "'3' is not a cell"},
           {"tictactoe", "", "0 cells"},
           {"tictactoe", "a1 swap", "no swap rule"},
           {"tictactoe", "https://hexworld.org/board/#3c1,a1", "the link is to hex:3x3"},
           {"hex:3", "https://hexworld.org/board/#4c1,a1", "the link is to hex:4x4"},
           {"hex:3", "https://trmph.com/havannah/board#3,a1", "only links to a board of Hex"},
           {"hex:3", "a1 b1 swap", "must follow the first stone"},
           {"hex:3", "a1 resign b1", "no move can follow"},
           {"hex:3", "a1b9", "move 2, 'b9'"},
           {"col:path:3", "[0, 2, 1]", "cells or moves"},
           {"col:path:4", "X./..", "no rows"},
           {"col:path:4", "0 3 1", "move 3, '1': no stone may be next to one of its own colour"},
           {"nim:3,4,5", "1,0,4,2", "4 heaps"},
           {"nim:3,4,5", "5,4,3", "heap 1"},
           {"nim:3,4,5", "1,-1,3", "heap 2"},
           {"nim:3,4,5", "1,4,5 2,4,5", "move 2"}}) {
    EXPECT_THAT([&] { respell(*parse_game(form.game), form.text); },
                Fails<InputError>(form.expected))
        << form.text;
  }
}

// A leading space keeps a text off the quick path.
TEST(Notation, ReadsItsOwnSpellingQuicklyAndAlike) {
  Random random(1);
  for (const char* name : {"hex:3x2", "mnk:1,4,2", "col:path:4", "nodekayles:grid:2x2"}) {
    const GamePtr game = parse_game(name);
    const auto reading = [&](const std::string& text) -> std::string {
      try {
        return respell(*game, text);
      } catch (const InputError&) {
        return "error";
      }
    };
    for (int i = 0; i < 300; ++i) {
      std::string text = Notation(*game).spell(random_position(*game, random));
      text[random() % text.size()] = "XO./ q"[random() % 6];
      EXPECT_EQ(reading(text), reading(" " + text)) << text;
    }
  }
}

TEST(Notation, RefusesWhatCouldBeCellsOrMoves) {
  EXPECT_THAT([] { respell(*game_of_lines("o x"), "o x"); },
              Fails<InputError>("cells or a list of moves"));
}

TEST(GameName, RefusesAnImpossibleGameWithTheReason) {
  for (const auto& [name, reason] : std::vector<std::pair<const char*, const char*>>{
           {"chess", "unknown game"},
           {"hex", "not a size"},
           {"hex:0", "from 1 to 19"},
           {"hex:20x3", "the width"},
           {"hex:99999999999999999999", "from 1 to 19"},
           {"mnk:3,3", "length of a line"},
           {"col:cycle:2", "from 3"},
           {"col:path:513", "the limit is 512"},
           {"col:g6:D?", "wrong length"},
           {"nim:1,,2", "heap 2"},
           {"nim:70000", "65535"}}) {
    EXPECT_THAT([text = name] { parse_game(text); }, Fails<InputError>(reason)) << name;
  }
}

std::vector<std::string> read_list(const std::string& name, const std::string& text) {
  const GamePtr game = parse_game(name);
  const Notation notation(*game);
  LineReader in = LineReader::from_text(text, "");
  PositionList list(notation, in);
  std::vector<std::string> found;
  while (list.next()) {
    try {
      if (const auto position = list.read()) found.push_back(notation.spell(position->position));
    } catch (const InputError&) {
      found.push_back("error" + list.where().substr(list.where().rfind(' ')));
    }
  }
  return found;
}

TEST(PositionList, ReadsListsAsTheyAreFound) {
  using namespace std::string_literals;
  for (const std::string& text :
       {"\xEF\xBB\xBFXO/..\r\n\r\n# note\r\n"s, "\xFF\xFEX\0O\0.\0.\0\r\0\n\0"s,
        "position\tclass\nXO/..\tN"s, "id;Position\n7;\"XO/..\"\n"s, "x,o,b,b,positive\r"s,
        "\tposition\tnote\n0\tXO/..\tboard\n"s, "XO/..\tstate\n"s, "XO/..,pass\n"s, "12/00,note\n"s,
        "X,O,/,.,.\n"s, "a1 b1\tN\n"s, "a1,b1,a2,b2,class\nx,o,b,b,win"s,
        R"({"position":"XO/..","class":"N"})"s}) {
    EXPECT_THAT(read_list("mnk:2,2,2", text), ElementsAre("XO/..")) << text;
  }
  EXPECT_THAT(read_list("col:path:3", "X..\tR\nX..,R\n..\tR"),
              ElementsAre("X..", "X..", "error 3"));
  EXPECT_THAT(read_list("nim:3,4,5", "1,0,4\tN\n1,0,4,N\n\"1,0,4\",5"),
              ElementsAre("1,0,4", "1,0,4", "1,0,4"));
}

TEST(PositionList, TakesNoMistakeForAHeaderOrAFurtherColumn) {
  EXPECT_THAT(read_list("mnk:2,2,2", "XQ/..\nXO/..\nx,o,b,b,b,b\na1 b9\na1,b9"),
              ElementsAre("error 1", "XO/..", "error 3", "error 4", "error 5"));
  EXPECT_THAT(read_list("nim:3,4,5", "1,0,4,2"), ElementsAre("error 1"));
}

TEST(PositionList, ReadsPastedLinesWhole) {
  EXPECT_THAT(read_list("hex:2",
                        "a1b1\n1. a1 2. b1\n1.a1,2.b1\n[[1, 2], [0, 0]]\tN\nX|O/_|_\n"
                        "https://trmph.com/hex/board#2,a1b1 1\nb1 pass pass a1x"),
              ElementsAre("XO/..", "XO/..", "XO/..", "XO/..", "XO/..", "XO/..", "error 7"));
}

TEST(PositionList, DropsNoRowAsAComment) {
  EXPECT_THAT(read_list("cram:2x2",
                        "#.|..\n##/##\tP\n# . / . #\n.#|.. # note\n# note\n######\n# "
                        "X./..\n#X./..\n#.|...\n#X|.."),
              ElementsAre("X./..", "XX/XX", "X./.X", ".X/..", "error 9", "error 10"));
  EXPECT_THAT(read_list("hex:2", "#.|..\n#../..\n# ----\n#2,a1\n#2"),
              ElementsAre("error 1", "X./.."));
  EXPECT_THAT(read_list("hex:2", "id,position\nno. #1,X./..\n#2,X./..\n# 3,X./..\n#note"),
              ElementsAre("X./..", "error 3"));
}

TEST(PositionList, TakesLineBreaksWithinQuotes) {
  EXPECT_THAT(read_list("hex:2", "note,position\n\"a\n\n# \"\"b\"\"\",\"X.\n.O\"\nc,Q\nd,XO/.."),
              ElementsAre("X./.O", "error 6", "XO/.."));
  EXPECT_THAT(read_list("hex:2", "X./..,\"a\nXO/..\nO./..,\"b"),
              ElementsAre("error 1", "XO/..", "error 3"));
}

TEST(PositionList, DecidesOnceWhetherItsRowsEndInScores) {
  const char* const game = "connect4:4x2";
  EXPECT_THAT(read_list(game, "1 2\n12 3\n2 1"),
              ElementsAre("..../X...", "..../XO..", "..../.X.."));
  EXPECT_THAT(read_list(game, "1 2\n1 -2"), ElementsAre("..../X...", "..../X..."));
  EXPECT_THAT(read_list(game, "1 2\n1 2 3"), ElementsAre("..../XO..", "..../XOX."));
  EXPECT_THAT(read_list(game, "1 2"), ElementsAre("..../XO.."));
  EXPECT_THAT(read_list(game, "12\n12 3\n1 2"), ElementsAre("..../XO..", "..../XO..", "error 3"));
  EXPECT_THAT(read_list(game, "12\n1 2\n12 3"), ElementsAre("..../XO..", "..../XO..", "error 3"));
  EXPECT_THAT(read_list(game, "b,b,x,b,o,b,b,b,win"), ElementsAre("..../.XO."));
}

TEST(Notation, ReadsNamesWithSpacesAndCommas) {
  const GamePtr game = game_of_lines("\"La Paz\";Oslo;\"(0, 1)\";pass");
  for (const char* text : {"\"La Paz\" \"(0, 1)\" pass", "La Paz, (0, 1), pass"})
    EXPECT_EQ(respell(*game, text), "X.OX");
  EXPECT_EQ(Notation(*game).parse_move(game->start(), Side::Left, "\"(0, 1)\"").site(), 2);
}

TEST(LinesFile, TakesNoJoinedCellsForOne) {
  for (const char* text : {"1-2-4\n4-5-6", "1-2-4;4-5-6", "a/b\nb/c", "1-2 3-4", "012\n345"})
    EXPECT_THAT([&] { game_of_lines(text); }, Fails<InputError>("one cell or several"));
  EXPECT_THAT(game_of_lines("1-2 1-3\n1-3 2-3")->spec().names, ElementsAre("1-2", "1-3", "2-3"));
}

TEST(LinesFile, TakesNoTitleForALine) {
  for (const char* text : {"My game\na b\nb c", "Pairs\na b\nc d", "9 8\n1 2 3\n3 4 5"})
    EXPECT_THAT([&] { game_of_lines(text); }, Fails<InputError>("line 1: shares no cell"));
  EXPECT_EQ(game_of_lines("\"My\" \"game\"\na b\nb c")->spec().groups.size(), 3);
  EXPECT_EQ(game_of_lines("1 2\n3 4\n4 5")->spec().groups.size(), 3);
}

TEST(LinesFile, OrdersNamesByNumberOrByFirstMention) {
  EXPECT_THAT(game_of_lines("10 9\n[9, 8]\n")->spec().names, ElementsAre("8", "9", "10"));
  EXPECT_THAT(game_of_lines("z;y # top\ny;\"x 1\"")->spec().names, ElementsAre("z", "y", "x 1"));
}

TEST(LinesFile, NamesTheLineThatItRefuses) {
  EXPECT_THAT([] { game_of_lines("1 2\n3 3"); },
              Fails<InputError>("line 2: cell '3' is named twice"));
  EXPECT_THAT([] { game_of_lines("My game\n1 2\n2 3"); }, Fails<InputError>("line 1"));
  EXPECT_THAT([] { game_of_lines("```\na b\n```"); },
              Fails<InputError>("line 1: this is a Markdown fence"));
  EXPECT_THAT([] { game_of_lines("# nothing"); }, Fails<InputError>("no winning line"));
}

}  // namespace
}  // namespace posdb
