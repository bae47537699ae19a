#include "generator/game/oracle.h"

#include <algorithm>

#include "posdb/error.h"

namespace posdb {
namespace {

Result best_result(const Game& game, const std::vector<Option>& options) {
  return options.empty() ? game.rules().stuck()
                         : std::ranges::max(options, {}, &Option::result).result;
}

}  // namespace

Result result_of_move_to(Outcome outcome, Side mover) {
  if (outcome == Outcome::Illegal)
    throw DamagedFile("the table calls a legal position illegal; generate it again");
  return -result_for(outcome, opponent(mover));
}

Result Oracle::result(const Position& position, Side mover) const {
  return -result_of_move_to(outcome(position), opponent(mover));
}

std::vector<Option> options(const Oracle& oracle, const Position& position, Side mover) {
  const Game& game = oracle.game();
  std::vector<Option> found;
  for (const Move& move : game.rules().moves(position, mover))
    found.push_back({move, -oracle.result(after(position, move), opponent(mover))});
  return found;
}

std::vector<Move> best_moves(const Oracle& oracle, const Position& position, Side mover) {
  const std::vector<Option> all = options(oracle, position, mover);
  const Result best = best_result(oracle.game(), all);
  std::vector<Move> moves;
  for (const Option& option : all) {
    if (option.result == best) moves.push_back(option.move);
  }
  return moves;
}

std::optional<int> depth_if_played(const Oracle& oracle, const Position& position, Side mover,
                                   const Move& move) {
  const std::optional<int> rest = oracle.depth(after(position, move), opponent(mover));
  return rest ? std::optional(1 + *rest) : std::nullopt;
}

Outcome outcome_from_options(const Oracle& oracle, const Position& position) {
  const Game& game = oracle.game();
  if (!game.rules().legal(position)) return Outcome::Illegal;
  if (const std::optional<Outcome> ending = game.rules().ending(position)) return *ending;
  return outcome_of(best_result(game, options(oracle, position, Side::Left)),
                    best_result(game, options(oracle, position, Side::Right)));
}

std::optional<int> depth_from_options(const Oracle& oracle, const Position& position, Side mover) {
  const Outcome outcome = oracle.outcome(position);
  if (outcome == Outcome::Illegal || result_for(outcome, mover) == Result::Draw)
    return std::nullopt;
  std::vector<int> depths;
  for (const Move& move : best_moves(oracle, position, mover))
    depths.push_back(depth_if_played(oracle, position, mover, move).value_or(1));
  if (depths.empty()) return 0;
  return result_for(outcome, mover) == Result::Win ? std::ranges::min(depths)
                                                   : std::ranges::max(depths);
}

}  // namespace posdb
