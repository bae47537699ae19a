#include "tests/support/support.h"
#include "tools/play/gtp_engine.h"
#include "tools/play/player.h"

namespace posdb {
namespace {

std::string choice(const Solved& game, std::string_view text, Side mover) {
  const Notation notation(game.game());
  const Position position = notation.parse(text);
  return notation.spell(position, play::choose_move(game.table(), position, mover).value());
}

TEST(Player, KeepsItsResultAndWinsByTheShortestWay) {
  Random random(8);
  for (const char* name :
       {"hex:4x3", "mnk:4,3,3", "col:petersen", "nodekayles:path:9", "nim:3,4,5"}) {
    for (const bool misere : {false, true}) {
      const Solved game(name, misere);
      const Solved deep(name, misere, {.depth = true});
      for (int i = 0; i < 60; ++i) {
        const Position position = random_position(game.game(), random);
        const Side side = kSides[i % 2];
        const Outcome outcome = game.table().outcome(position);
        const auto move = outcome == Outcome::Illegal
                              ? std::nullopt
                              : play::choose_move(game.table(), position, side);
        if (!move) continue;
        const Position next = after(position, *move);
        EXPECT_EQ(result_of_move_to(game.table().outcome(next), side), result_for(outcome, side));
        if (result_for(outcome, side) != Result::Win) continue;
        EXPECT_EQ(deep.table().depth(position, side),
                  1 + *deep.table().depth(next, opponent(side)));
      }
    }
  }
}

TEST(Player, HurriesWhereTheBoardIsTooOpenToSolveForDepth) {
  const Solved game("hex:5");
  EXPECT_EQ(choice(game, "O...X/O...X/O...X/O...X/.....", Side::Left), "d5");
  Position position = Notation(game.game()).parse("c3 a1");
  // Right wastes every move, so four more stones must do.
  for (const int wasted : {4, 20, 24, 5}) {
    position = after(position, play::choose_move(game.table(), position, Side::Left).value());
    if (position[wasted] == kEmpty) position[wasted] = kRight;
  }
  EXPECT_EQ(game.game().rules().ending(position), Outcome::L);
}

TEST(Player, SetsTrapsWhenItCannotWin) {
  const Solved game("tictactoe");
  EXPECT_EQ(choice(game, "start", Side::Left), "a1");         // Seven of the eight replies lose.
  EXPECT_EQ(choice(game, "XO./.X./...", Side::Right), "c3");  // Lost, but it blocks.
}

class Gtp : public testing::Test {
 protected:
  std::string ask(std::initializer_list<std::string_view> lines) {
    std::string reply;
    for (const std::string_view line : lines) reply = engine.respond(line);
    EXPECT_EQ(reply.find("\n\n"), reply.size() - 2);
    return reply.substr(0, reply.size() - 2);
  }

  play::GtpEngine engine{{}, {}};
};

TEST_F(Gtp, GreetsHexGui) {
  EXPECT_EQ(ask({"11 name # hello"}), "=11 posdb");
  EXPECT_EQ(engine.respond("  # nothing"), "");
  EXPECT_THAT(ask({"hexgui-analyze_commands"}),
              testing::HasSubstr("plist/Winning moves/posdb-winning-moves %m"));
  EXPECT_EQ(ask({"boardsize 11 11"}), "= ");
  EXPECT_THAT(ask({"boardsize 20"}), testing::StartsWith("? "));
  EXPECT_THAT(ask({"boardsize 4 3", "clear_board", "play w D1", "showboard"}),
              testing::HasSubstr(". . . O"));
  EXPECT_EQ(ask({"play b d1"}), "? illegal move: the cell is taken");
  EXPECT_EQ(ask({"undo", "undo"}), "? cannot undo");
  EXPECT_EQ(ask({"boardsize 4", "posdb-winning-moves b"}), "= d1 c2 b3 a4");
}

TEST_F(Gtp, MovesInLostGamesAndResignsFinishedOnes) {
  EXPECT_THAT(ask({"boardsize 3 3", "play b b2", "genmove w"}),
              testing::AllOf(testing::MatchesRegex("= [a-c][1-3]"), testing::Ne("= b2")));
  EXPECT_EQ(ask({"clear_board", "play b a1", "play b a2", "play w b2", "play w c2", "genmove b"}),
            "= a3");
  EXPECT_EQ(ask({"genmove w"}), "= resign");
}

TEST_F(Gtp, UndoesAPassButNoResignation) {
  EXPECT_EQ(ask({"boardsize 1", "play b a1", "genmove w", "undo", "play b a1"}), "= ");
  EXPECT_EQ(ask({"play w pass", "play b resign", "undo", "final_score"}), "= B+");
  EXPECT_EQ(ask({"boardsize 2", "dfpn-solver-find-winning b"}), "= b1 a2");
}

TEST_F(Gtp, SwapsPiecesAsTheNextColourOrTheParameterSays) {
  const auto winner = [&](std::string_view setting, std::string_view question) {
    return ask({"boardsize 3", setting, "play b b2", "play w swap-pieces", question});
  };
  EXPECT_EQ(winner("name", "dfpn-solve-state w"), "= black");
  EXPECT_EQ(winner("name", "dfpn-solve-state b"), "= white");
  EXPECT_EQ(winner("param_game swap_pieces mirror", "dfpn-solve-state w"), "= white");
  EXPECT_EQ(winner("param_game swap_pieces keep", "dfpn-solve-state b"), "= black");
}

TEST_F(Gtp, SwapsOnlyAWinningOpening) {
  EXPECT_EQ(ask({"boardsize 3", "param_game allow_swap 1", "play b c1", "genmove w"}),
            "= swap-pieces");
  EXPECT_EQ(ask({"dfpn-solve-state b"}), "= white");
  EXPECT_EQ(ask({"play b a3"}), "? illegal move: the cell is taken");
  EXPECT_EQ(ask({"clear_board", "play b a1", "genmove w"}), "= b2");
  EXPECT_EQ(ask({"clear_board", "genmove b", "dfpn-solve-state w"}), "= white");
}

}  // namespace
}  // namespace posdb
