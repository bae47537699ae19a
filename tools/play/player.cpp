#include "tools/play/player.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "generator/game/measures.h"
#include "generator/game/packed_rules.h"
#include "solver/exhaustive.h"
#include "solver/generate.h"
#include "tools/play/progress_search.h"

namespace posdb::play {
namespace {

/// Looks for short forced wins by the rules alone, for a bounded time.
template <class Boards>
class ShortWins {
 public:
  /// Only in normal play does a win need the winner's own goal.
  ShortWins(const PackedRules<Boards>& rules, Side winner, bool misere)
      : rules_(rules), winner_(winner), misere_(misere) {}

  /// One of the moves that win soonest.
  std::optional<Move> quickest(const Position& position, const std::vector<Move>& winning) {
    const Boards boards = rules_.pack(position);
    for (int moves = 0; moves <= rules_.encoder().max_stones() && effort_ >= 0; ++moves) {
      for (const Move& move : winning) {
        if (effort_ >= 0 && wins_within(rules_.after(boards, move), moves)) return move;
      }
    }
    return std::nullopt;
  }

 private:
  /// Whether the winner, who has just moved, needs at most so many more moves.
  bool wins_within(const Boards& boards, int moves) {
    --effort_;
    if (const auto over = rules_.final_result(boards, opponent(winner_)))
      return over == Result::Loss;
    if (moves == 0 || effort_ < 0 || (!misere_ && rules_.stones_to_goal(boards, winner_) > moves))
      return false;
    return !any_option(boards, opponent(winner_), [&](const Boards& next) {
      if (const auto over = rules_.final_result(next, winner_)) return over != Result::Win;
      return !any_option(next, winner_, [&](const Boards& last) {
        return effort_ >= 0 && wins_within(last, moves - 1);
      });
    });
  }

  template <class Test>
  bool any_option(const Boards& boards, Side mover, Test test) {
    const std::size_t first = path_.size();
    rules_.add_moves(boards, mover, path_);
    effort_ -= static_cast<int>((path_.size() - first) / 40);
    bool found = false;
    for (std::size_t i = first; i < path_.size() && !found; ++i)
      found = test(rules_.after(boards, path_[i]));
    path_.resize(first);
    return found;
  }

  const PackedRules<Boards>& rules_;
  Side winner_;
  bool misere_;
  int effort_ = 200'000 / (1 + rules_.encoder().sites() / 40);
  std::vector<Move> path_;  ///< The moves of each position on the way.
};

bool takes_a_moment(const Game& game, const Position& position, const JobOptions& job) {
  // Only where play can repeat do depths matter enough to wait for.
  if (game.structure().pieces_move)
    return seconds_by_table(game, job) < (game.structure().can_repeat ? 1 : 0.1);
  // A site that changes many times makes for long play, and each depth costs a pass.
  const bool is_short = only_places(game.rules());
  const int most = is_short ? 50'000'000 : 30'000;  // The first is sixteen empty cells.
  return arrangements(game.rules(), position) <= most &&
         (is_short || game.encoder().stones(position) <= 200) && has_engine(game, job);
}

/// A table with depths from here on, if it takes no more than a moment.
std::unique_ptr<const Oracle> with_depths(const Game& game, const Position& position) {
  const JobOptions job{
      .resources = {.threads = 1, .memory = 256 << 20}, .from = position, .depth = true};
  try {
    return takes_a_moment(game, position, job) ? solve_in_memory(game, job) : nullptr;
  } catch (const OutOfMemory&) {
    return nullptr;
  }
}

Choice quickest_win(const Oracle& oracle, const Position& position, Side mover,
                    const std::vector<Move>& winning) {
  if (winning.size() == 1) return {winning[0]};
  const Game& game = oracle.game();
  const bool has_depths = oracle.depth(position, mover).has_value();
  const auto solved = has_depths ? nullptr : with_depths(game, position);
  if (has_depths || solved) {
    return {std::ranges::min(winning, {}, [&](const Move& move) {
      return (solved ? *solved : oracle).depth(after(position, move), opponent(mover));
    })};
  }
  const bool can_repeat = game.structure().can_repeat;
  const auto short_win = [&](const auto& rules) {
    return ShortWins(rules, mover, game.spec().misere).quickest(position, winning);
  };
  const std::optional<Move> quick =
      can_repeat ? nearest_progress(oracle, position, mover) : with_packed(game.rules(), short_win);
  if (quick) return {*quick};
  const auto distance = [&](const Move& move) {
    const Position next = after(position, move);
    return std::pair(
        game.rules().stones_to_goal(next, game.spec().misere ? opponent(mover) : mover),
        game.rules().moves(next, opponent(mover)).size());
  };
  return {std::ranges::min(winning, {}, distance), can_repeat};
}

/// A move that lets the other side win on the spot is no trap, however few such replies there are.
Move set_trap(const Oracle& oracle, const Position& position, Side mover, std::vector<Move> moves) {
  const Game& game = oracle.game();
  constexpr std::size_t kMostTried = 512;
  moves.resize(std::min(moves.size(), kMostTried));
  const auto merit = [&](const Move& move) {
    const Position next = after(position, move);
    const Result theirs = oracle.result(next, opponent(mover));
    const std::vector<Option> replies = options(oracle, next, opponent(mover));
    const auto ends_it = [&](const Option& reply) {
      return reply.result == Result::Win &&
             game.rules().final_result(after(next, reply.move), mover);
    };
    const auto slips =
        std::ranges::count_if(replies, [&](const Option& reply) { return reply.result < theirs; });
    return std::tuple(
        !replies.empty(), std::ranges::none_of(replies, ends_it),
        static_cast<double>(slips) / static_cast<double>(std::max<std::size_t>(1, replies.size())),
        oracle.depth(next, opponent(mover)));
  };
  std::vector<decltype(merit({}))> merits(moves.size());
  std::ranges::transform(moves, merits.begin(), merit);
  return moves[std::ranges::max_element(merits) - merits.begin()];
}

}  // namespace

std::optional<Choice> choose(const Oracle& oracle, const Position& position, Side mover) {
  if (const std::optional<Suggestion> offer = oracle.suggest(position, mover))
    return Choice{.move = offer->move, .is_guess = offer->is_guess};
  const std::vector<Move> best = best_moves(oracle, position, mover);
  if (best.empty()) return std::nullopt;
  const bool is_won = oracle.result(position, mover) == Result::Win;
  return is_won ? quickest_win(oracle, position, mover, best)
                : Choice{set_trap(oracle, position, mover, best)};
}

Line best_line(const Oracle& oracle, Position position, Side mover) {
  // Where each winning move would solve for depths again, one table serves them all.
  const bool needs_depths = oracle.game().structure().can_repeat &&
                            oracle.result(position, mover) != Result::Draw &&
                            !oracle.depth(position, mover);
  const auto solved = needs_depths ? with_depths(oracle.game(), position) : nullptr;
  Line line;
  for (std::set<std::pair<Position, Side>> seen; seen.emplace(position, mover).second;
       mover = opponent(mover)) {
    const std::optional<Choice> choice = choose(solved ? *solved : oracle, position, mover);
    if (!choice) break;
    line.may_stall |= choice->may_stall;
    position = after(position, line.moves.emplace_back(choice->move));
  }
  return line;
}

Choice choose_opening(const Oracle& oracle, Side mover) {
  const Position start = oracle.game().start();
  try {
    std::vector<Move> losing;
    for (const auto& [move, result] : options(oracle, start, mover)) {
      if (result == Result::Loss) losing.push_back(move);
    }
    return losing.empty() ? choose(oracle, start, mover).value()
                          : Choice{set_trap(oracle, start, mover, losing)};
  } catch (const Stopped&) {
    // Near the acute corner, it is a close call.
    const int cell = std::min(oracle.game().spec().board.cell(2, 1), oracle.game().sites() - 1);
    return {.move = {cell, stone(mover)}, .is_guess = true};
  }
}

SwapChoice choose_swap(const Oracle& oracle, const Position& position, Side mover) {
  try {
    return {oracle.result(position, mover) == Result::Loss};
  } catch (const Stopped&) {
    // A stone is weak within two lines of its own border.
    const Board board = oracle.game().spec().board;
    const int cell =
        static_cast<int>(std::ranges::find(position, stone(opponent(mover))) - position.begin());
    const auto [line, lines] = mover == Side::Right ? std::pair(board.y(cell), board.rows)
                                                    : std::pair(board.x(cell), board.columns);
    return {line >= 2 && line < lines - 2, /*is_guess=*/true};
  }
}

}  // namespace posdb::play
