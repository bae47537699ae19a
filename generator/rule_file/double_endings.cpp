#include "generator/rule_file/double_endings.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "posdb/error.h"

namespace posdb::rule_file {
namespace {

constexpr std::string_view kRemedy =
    R"(say what that means, with both = "last_mover_wins", "last_mover_loses", "left", "right", "draw" or "illegal")";

std::string spelled(const Game& game, const Position& position) {
  const Board board = game.spec().board;
  std::string text;
  for (int site = 0; site < game.sites(); ++site) {
    if (site > 0 && board != Board{} && board.x(site) == 0) text += '/';
    text += game.letters()[position[site]];
  }
  return text;
}

/// The moves of `side`, if none of them meets two endings.
std::vector<Move> checked_moves(const Game& forbidding, const Game& allowing,
                                const Bitboards& boards, Side side) {
  const Encoder& encoder = allowing.encoder();
  std::vector<Move> moves = allowing.moves(boards, side);
  for (const Move move : moves) {
    if (const Bitboards next = encoder.after(boards, move); !forbidding.legal(next))
      throw InputError(fmt::format("{}'s move from {} to {} meets two endings at once; {}",
                                   name(side), spelled(allowing, encoder.decode(boards)),
                                   spelled(allowing, encoder.decode(next)), kRemedy));
  }
  return moves;
}

}  // namespace

bool may_meet_two_endings(const RuleFile& book) {
  if (book.endings.size() < 2) return false;
  const auto may_meet_two = [&](Move move) {
    return std::ranges::count_if(book.endings, [&](const RuleFile::Ending& ending) {
             bool may = false;
             move.for_each_site(
                 [&](int site) { may |= may_start(ending.condition, site, kEmpty, move.to); });
             return may;
           }) > 1;
  };
  return std::ranges::any_of(book.moves, [&](const std::vector<Move>& own) {
    return std::ranges::any_of(own, may_meet_two);
  });
}

void refuse_double_endings(const Game& forbidding, const Game& allowing) {
  // Random games come first, since they give an example that a player could meet.
  constexpr int kMostTried = 50'000;
  const Encoder& encoder = allowing.encoder();
  std::mt19937_64 random;  // Unseeded, so that the same rules get the same answer.
  Bitboards boards = encoder.encode(allowing.start());
  Side side = Side::Left;
  for (int tried = 0; tried < kMostTried; tried += 1 + allowing.sites() / 64) {
    const std::vector<Move> moves = checked_moves(forbidding, allowing, boards, side);
    tried += static_cast<int>(moves.size());
    boards = moves.empty() ? encoder.encode(allowing.start())
                           : encoder.after(boards, moves[random() % moves.size()]);
    side = moves.empty() ? Side::Left : opponent(side);
  }
  if (std::pow(encoder.states(0), allowing.sites()) > 2 * kMostTried)
    throw InputError(fmt::format("one move may meet two endings at once; {}", kRemedy));
  for (int stones = 0; stones <= encoder.max_stones(); ++stones) {
    forbidding.enumerate(stones, 0, encoder.tier_size(stones), [&](const Bitboards& each) {
      for (const Side mover : kSides) checked_moves(forbidding, allowing, each, mover);
    });
  }
}

}  // namespace posdb::rule_file
