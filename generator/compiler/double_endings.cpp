#include "generator/compiler/double_endings.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <random>

#include "posdb/error.h"

namespace posdb::compiler {
namespace {

constexpr std::string_view kRemedy =
    R"(say what that means, with both = "last_mover_wins", "last_mover_loses", "left", "right", "draw" or "illegal")";

std::string spelled(const Game& game, const Position& position) {
  const Board board = game.spec().board;
  std::string text;
  for (int site = 0; site < game.cells(); ++site) {
    if (site > 0 && board != Board{} && board.x(site) == board.row_start(board.y(site)))
      text += '/';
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
  if (file.endings.size() < 2) return false;
  if (file.hand > 0 || !file.captures.empty()) return true;
  const int states = static_cast<int>(file.letters.size());
  std::map<std::tuple<const rule_file::Condition*, State, State>, CellSet> known;
  const auto may_start = [&](const rule_file::Condition& condition, int site, State from,
                             State to) {
    const auto [place, is_new] = known.try_emplace({&condition, from, to});
    if (is_new) place->second = triggers(condition, from, to);
    return place->second.contains(site);
  };
  const auto may_meet = [&](const rule_file::Rewrite& rewrite,
                            const rule_file::Condition& condition) {
    return std::ranges::any_of(rewrite.writes, [&](const rule_file::Write& write) {
      const States before = allowed(rewrite.needs, write.site);
      const States after = write.is_carried() ? allowed(rewrite.needs, write.from) : just(write.to);
      for (State from = 0; from < states; ++from) {
        for (State to = 0; to < states && (before & just(from)) != 0; ++to) {
          if ((after & just(to)) != 0 && from != to && may_start(condition, write.site, from, to))
            return true;
        }
      }
      return false;
    });
  };
  return std::ranges::any_of(file.rewrites, [&](const std::vector<rule_file::Rewrite>& own) {
    return std::ranges::any_of(own, [&](const rule_file::Rewrite& rewrite) {
      return std::ranges::count_if(file.endings, [&](const auto& ending) {
               return may_meet(rewrite, ending.condition);
             }) > 1;
    });
  });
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
  if (allowing.has_hands() || std::pow(encoder.states(0), allowing.sites()) > 2 * kMostTried)
    throw InputError(fmt::format("one move may meet two endings at once; {}", kRemedy));
  for (int stones = 0; stones <= encoder.max_stones(); ++stones) {
    encoder.enumerate(stones, 0, encoder.tier_size(stones), [&](const Position& each) {
      if (!forbidding.rules().legal(each)) return;
      for (const Side mover : kSides) checked_moves(forbidding, allowing, each, mover);
    });
  }
}

}  // namespace posdb::compiler
