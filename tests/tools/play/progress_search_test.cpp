#include "tools/play/progress_search.h"

#include <map>

#include "tests/support/random_rules.h"
#include "tests/support/support.h"
#include "tools/play/match.h"

namespace posdb {
namespace {

using Pick = std::function<std::optional<Move>(const Position&)>;

/// Whether Left, playing as `pick` says, wins whatever Right does. `proved` is false for the
/// positions on the way here.
bool always_wins(const Rules& rules, const Position& position, const Pick& pick,
                 std::map<Position, bool>& proved) {
  if (const auto over = rules.final_result(position, Side::Left)) return over == Result::Win;
  if (const auto [entry, is_new] = proved.try_emplace(position); !is_new) return entry->second;
  const Position next = after(position, pick(position).value());
  if (const auto over = rules.final_result(next, Side::Right))
    return proved[position] = over == Result::Loss;
  return proved[position] =
             std::ranges::all_of(rules.moves(next, Side::Right), [&](const Move& reply) {
               return always_wins(rules, after(next, reply), pick, proved);
             });
}

TEST(ProgressSearch, WinsAgainstEveryDefenceWhereKeepingTheWinGoesRoundInCircles) {
  const Solved solved("quixo:3");
  const TableReader& table = solved.table();
  const Rules& rules = solved.game().rules();
  ASSERT_FALSE(table.header().has_depth);
  const auto wins_everywhere = [&](const Pick& pick) {
    std::map<Position, bool> proved;
    Random random(3);
    for (int i = 0; i < 500; ++i) {
      const Position position = random_position(solved.game(), random);
      if (table.result(position, Side::Left) == Result::Win &&
          !always_wins(rules, position, pick, proved))
        return false;
    }
    return true;
  };
  EXPECT_FALSE(wins_everywhere(
      [&](const Position& position) { return best_moves(table, position, Side::Left).back(); }));
  EXPECT_TRUE(wins_everywhere([&](const Position& position) {
    return play::nearest_progress(table, position, Side::Left);
  }));
}

TEST(ProgressSearch, FindsAShortestWinByTheRulesAlone) {
  const Solved solved("quixo:3", false, {.depth = true});
  Random random(4);
  int wins = 0;
  for (int i = 0; i < 60; ++i) {
    const Position position = random_position(solved.game(), random);
    const int depth = solved.table().depth(position, Side::Right).value();
    if (depth == 0 || solved.table().result(position, Side::Right) != Result::Win) continue;
    const Move move = play::shortest_win(solved.game().rules(), position, Side::Right).value();
    EXPECT_EQ(solved.table().result(after(position, move), Side::Left), Result::Loss);
    EXPECT_EQ(depth_if_played(solved.table(), position, Side::Right, move), depth);
    ++wins;
  }
  EXPECT_GT(wins, 10);
}

TEST(ProgressSearch, GivesUpOnAWinThatIsTooFar) {
  const GamePtr game = parse_game("quixo:4");
  EXPECT_EQ(play::shortest_win(game->rules(), game->start(), Side::Left), std::nullopt);
}

/// Says that Left wins everywhere.
class LeftWins final : public Oracle {
 public:
  explicit LeftWins(const Game& game) : game_(game) {}

  const Game& game() const override { return game_; }
  Outcome outcome(const Position& /*position*/) const override { return Outcome::L; }

 private:
  const Game& game_;
};

TEST(Player, SaysWhenItCannotProveProgressOnABoardThatNoEngineTakes) {
  const GamePtr game =
      stored_game("board = 'grid:9x9'\nmoves = [{ pair = 'X. -> .X' }, { pair = 'XO -> .X' }]\n");
  const auto may_stall = [&](int apart) {
    Position position = game->start();
    position[0] = kLeft;
    position[apart] = kRight;
    return play::choose(LeftWins(*game), position, Side::Left).value().may_stall;
  };
  EXPECT_FALSE(may_stall(1));
  EXPECT_TRUE(may_stall(80));
}

TEST(Match, EndsDrawnWhenAPositionRecursWithTheSameMover) {
  const GamePtr game = parse_game("quixo:4");
  const Notation notation(*game);
  play::Match match(*game, {notation.parse("XX../..../..../OO.."), Side::Left, Side::Left}, false);
  const auto play = [&](std::string_view move) {
    match.play(notation.parse_move(match.now().position, match.now().mover, move));
  };
  play("b1-a1");
  EXPECT_EQ(match.result(), std::nullopt);
  play("b4-a4");
  EXPECT_EQ(match.result(), Result::Draw);
  match.undo();
  EXPECT_EQ(match.result(), std::nullopt);
}

}  // namespace
}  // namespace posdb
