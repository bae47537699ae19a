#include "generator/compiler/double_endings.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "posdb/error.h"

namespace posdb::compiler {
namespace {

constexpr std::string_view kRemedy =
    R"(say what that means, with both = "last_mover_wins", "last_mover_loses", "left", "right", "draw" or "illegal")";

std::string spelled(const Game& game, const Position& position) {
  const Board board = game.spec().board;
  std::string text;
  for (int site = 0; site < game.sites(); ++site) {
    if (site > 0 && board != Board{} && board.x(site) == 0) text += '/';
    text += game.presentation().letters[position[site]];
  }
  return text;
}

/// The moves of `side`, if none of them meets two endings.
std::vector<Move> checked_moves(const Game& forbidding, const Game& allowing,
                                const Position& position, Side side) {
  std::vector<Move> moves = allowing.rules().moves(position, side);
  for (const Move& move : moves) {
    if (const Position next = after(position, move); !forbidding.rules().legal(next))
      throw InputError(fmt::format("{}'s move from {} to {} meets two endings at once; {}",
                                   name(side), spelled(allowing, position), spelled(allowing, next),
                                   kRemedy));
  }
  return moves;
}

}  // namespace

bool may_meet_two_endings(const rule_file::RuleFile& file) {
  for (State stone = 1; stone < file.letters.size() && file.endings.size() > 1; ++stone) {
    std::vector<CellSet> by_ending;
    by_ending.reserve(file.endings.size());
    for (const auto& ending : file.endings)
      by_ending.push_back(triggers(ending.condition, kEmpty, stone));
    const auto may_meet_two = [&](const Move& move) {
      const auto is_met = [&](const CellSet& sites) { return sites.intersects(move.sites()); };
      return move.to() == stone && std::ranges::count_if(by_ending, is_met) > 1;
    };
    for (const std::vector<Move>& own : file.placements) {
      if (std::ranges::any_of(own, may_meet_two)) return true;
    }
  }
  return false;
}

void refuse_double_endings(const Game& forbidding, const Game& allowing) {
  // Random games come first, since they give an example that a player could meet.
  constexpr int kMostTried = 50'000;
  std::mt19937_64 random;  // Unseeded, so that the same rules get the same answer.
  Position position = allowing.start();
  Side side = Side::Left;
  for (int tried = 0; tried < kMostTried; tried += 1 + allowing.sites() / 64) {
    const std::vector<Move> moves = checked_moves(forbidding, allowing, position, side);
    tried += static_cast<int>(moves.size());
    position = moves.empty() ? allowing.start() : after(position, moves[random() % moves.size()]);
    side = moves.empty() ? Side::Left : opponent(side);
  }
  const Encoder& encoder = allowing.encoder();
  if (std::pow(encoder.states(0), allowing.sites()) > 2 * kMostTried)
    throw InputError(fmt::format("one move may meet two endings at once; {}", kRemedy));
  for (int stones = 0; stones <= encoder.max_stones(); ++stones) {
    encoder.enumerate(stones, 0, encoder.tier_size(stones), [&](const Position& each) {
      if (!forbidding.rules().legal(each)) return;
      for (const Side mover : kSides) checked_moves(forbidding, allowing, each, mover);
    });
  }
}

}  // namespace posdb::compiler
