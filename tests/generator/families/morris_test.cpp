// The rules of Morris again, on the squares of the board as a player sees them.

#include <fmt/format.h>

#include <map>
#include <set>

#include "tests/support/support.h"

namespace posdb {
namespace {

class PlainMorris {
 public:
  struct Turn {
    std::map<std::string, char> points;
    std::map<char, int> hands;
    char own = 'X';
    char other = 'O';
  };

  explicit PlainMorris(int men) : men_(men) {
    constexpr std::array<std::array<int, 2>, 8> kRound = {
        {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};
    const auto point = [&](int square, int place) {
      const auto [x, y] = kRound[place % 8];
      return fmt::format("{:c}{}", 'd' + x * (3 - square), 4 + y * (3 - square));
    };
    const int squares = men == 6 ? 2 : 3;
    for (int place = 0; place < 8; ++place) {
      const bool is_crossed = place % 2 == 1 || men == 12;
      if (is_crossed && squares == 3)
        mills_.push_back({point(0, place), point(1, place), point(2, place)});
      for (int square = 0; square < squares; ++square) {
        steps_.insert({point(square, place), point(square, place + 1)});
        if (is_crossed && square > 0)
          steps_.insert({point(square, place), point(square - 1, place)});
        if (place % 2 == 0)
          mills_.push_back(
              {point(square, place), point(square, place + 1), point(square, place + 2)});
      }
    }
  }

  static Turn turn_of(const Game& game, const Position& position, Side mover) {
    Turn turn{.hands = {{'X', hands_of(position)[0]}, {'O', hands_of(position)[1]}}};
    for (int site = 0; site < game.cells(); ++site)
      turn.points[game.spec().names[site]] = ".XO"[position[site]];
    if (mover == Side::Right) std::swap(turn.own, turn.other);
    return turn;
  }

  static std::string spelt(const Game& game, const Turn& turn) {
    std::string text;
    for (const std::string& name : game.spec().names) text += turn.points.at(name);
    return fmt::format("{}:{},{}", text, turn.hands.at('X'), turn.hands.at('O'));
  }

  std::optional<Result> ending(const Turn& turn) const {
    if (stones(turn, turn.own) < 3) return Result::Loss;
    if (stones(turn, turn.other) < 3) return Result::Win;
    if (men_ == 12 && points_with(turn, '.').empty()) return Result::Draw;
    return std::nullopt;
  }

  /// What each move leads to, by its name.
  std::map<std::string, Turn> moves(const Turn& turn) const {
    std::map<std::string, Turn> all;
    if (ending(turn)) return all;
    const bool places = turn.hands.at(turn.own) > 0;
    const bool flies = men_ > 6 && stones(turn, turn.own) == 3;
    for (const std::string& to : points_with(turn, '.')) {
      for (const std::string& from :
           places ? std::vector<std::string>{""} : points_with(turn, turn.own)) {
        if (!places && !flies && !steps_.contains({from, to})) continue;
        Turn next{turn.points, turn.hands, turn.other, turn.own};
        next.points[to] = turn.own;
        if (places) --next.hands[turn.own];
        if (!places) next.points[from] = '.';
        add_with_captures(places ? to : fmt::format("{}-{}", from, to), next, to, all);
      }
    }
    return all;
  }

 private:
  static std::vector<std::string> points_with(const Turn& turn, char stone) {
    std::vector<std::string> found;
    for (const auto& [name, held] : turn.points) {
      if (held == stone) found.push_back(name);
    }
    return found;
  }
  static int stones(const Turn& turn, char stone) {
    return static_cast<int>(points_with(turn, stone).size()) + turn.hands.at(stone);
  }

  bool is_in_mill(const Turn& turn, const std::string& point) const {
    return std::ranges::any_of(mills_, [&](const std::set<std::string>& mill) {
      return mill.contains(point) && std::ranges::all_of(mill, [&](const std::string& other) {
               return turn.points.at(other) == turn.points.at(point);
             });
    });
  }

  void add_with_captures(const std::string& name, const Turn& next, const std::string& to,
                         std::map<std::string, Turn>& all) const {
    std::vector<std::string> victims = points_with(next, next.own);
    const auto is_spared = [&](const std::string& point) { return is_in_mill(next, point); };
    if (!std::ranges::all_of(victims, is_spared)) std::erase_if(victims, is_spared);
    if (!is_in_mill(next, to)) victims.clear();
    if (victims.empty()) all[name] = next;
    for (const std::string& victim : victims)
      (all[fmt::format("{}x{}", name, victim)] = next).points[victim] = '.';
  }

  int men_;
  std::set<std::set<std::string>> steps_;
  std::vector<std::set<std::string>> mills_;
};

/// Visits each turn of some random games.
void play_at_random(const Game& game, int games,
                    const std::function<void(const Position&, Side)>& visit) {
  Random random(1);
  for (int i = 0; i < games; ++i) {
    Position position = game.start();
    for (int ply = 0; ply < 150 && !testing::Test::HasFailure(); ++ply) {
      const Side mover = kSides[(i + ply) % 2];
      visit(position, mover);
      std::vector<Move> moves = game.rules().moves(position, mover);
      if (moves.empty()) break;
      // Captures come first, so that play gets to the endings.
      const auto is_quiet = [](const Move& move) { return move.captured() == Route::kNone; };
      if (!std::ranges::all_of(moves, is_quiet)) std::erase_if(moves, is_quiet);
      position = after(position, moves[random() % moves.size()]);
    }
  }
}

TEST(Morris, HasTheMovesOfThePlainRules) {
  for (const auto& [men, name] : std::map<int, std::string>{
           {6, "morris:6"},
           {9, "morris:9"},
           {12, "rules:" POSDB_GOLDEN "/../../examples/rules/twelve-mens-morris.toml"}}) {
    const GamePtr game = parse_game(name);
    const Notation notation(*game);
    const PlainMorris plain(men);
    play_at_random(*game, 12, [&](const Position& position, Side mover) {
      std::map<std::string, std::string> expected;
      for (const auto& [move, next] : plain.moves(PlainMorris::turn_of(*game, position, mover)))
        expected[move] = PlainMorris::spelt(*game, next);
      std::map<std::string, std::string> found;
      for (const Move& move : game->rules().moves(position, mover))
        found[notation.spell(position, move)] = notation.spell(after(position, move));
      ASSERT_EQ(found, expected) << notation.spell(position);
      if (found.empty()) return;
      const auto& [move, next] = *found.begin();
      ASSERT_EQ(after(position, notation.parse_move(position, mover, move)), notation.parse(next));
    });
  }
}

/// Depths that follow from those of the options leave no room for a cycle of false wins.
TEST(Morris, HasATableOfSixThatFollowsThePlainRules) {
  const Solved solved("morris:6", false, {.depth = true});
  const Game& game = solved.game();
  const Notation notation(game);
  const PlainMorris plain(6);
  EXPECT_EQ(solved("start"), "D");
  const auto score = [&](const Position& position, Side mover) {
    return static_cast<int>(solved.table().result(position, mover)) *
           (1000 - solved.table().depth(position, mover).value_or(0));
  };
  play_at_random(game, 40, [&](const Position& position, Side /*mover*/) {
    for (const Side mover : kSides) {
      const PlainMorris::Turn turn = PlainMorris::turn_of(game, position, mover);
      int best = 1000 * static_cast<int>(plain.ending(turn).value_or(Result::Loss));
      for (const auto& [move, next] : plain.moves(turn)) {
        const int theirs = score(notation.parse(PlainMorris::spelt(game, next)), opponent(mover));
        best = std::max(best, -theirs + std::clamp(theirs, -1, 1));
      }
      ASSERT_EQ(score(position, mover), best) << notation.spell(position);
    }
  });
  EXPECT_THAT([&] { solved("XXXX............:2,6"); }, Fails<InputError>("alternate play"));
}

}  // namespace
}  // namespace posdb
