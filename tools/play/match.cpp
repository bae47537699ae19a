#include "tools/play/match.h"

#include <algorithm>
#include <cassert>

#include "generator/game/explanation.h"
#include "posdb/error.h"

namespace posdb::play {

Match::Match(const Game& game, Stage first, bool swap_rule)
    : game_(game), swap_rule_(swap_rule), stages_{std::move(first)} {
  if (!game.rules().legal(now().position))
    throw InputError("the position breaks the rules, so there is nothing to play: " +
                     broken_rule(game, now().position).words);
  if (swap_rule && !(game.presentation().allows_swap && now().position == game.start()))
    throw InputError("the swap rule is for Hex, from the empty board");
}

bool Match::has_repeated() const {
  return game_.structure().can_repeat &&
         std::any_of(stages_.begin(), stages_.end() - 1, [&](const Stage& stage) {
           return stage.mover == now().mover && stage.position == now().position;
         });
}

std::optional<Result> Match::result() const {
  if (has_repeated()) return Result::Draw;
  const std::optional<Result> movers = game_.rules().final_result(now().position, now().mover);
  return !movers || persons_turn() ? movers : -*movers;
}

void Match::swap() {
  if (!may_swap())
    throw InputError(swap_rule_ ? "only the second turn can be a swap"
                                : "this game has no swap rule; give `swap`");
  stages_.push_back({now().position, now().mover, opponent(now().person)});
}

Match::Reply Match::reply(const Oracle& oracle) {
  assert(!persons_turn() && !result());
  const SwapChoice decision =
      may_swap() ? choose_swap(oracle, now().position, now().mover) : SwapChoice{};
  if (decision.swaps) {
    swap();
    return {.is_guess = decision.is_guess};
  }
  const Choice choice = swap_rule_ && stages_.size() == 1
                            ? choose_opening(oracle, now().mover)
                            : choose(oracle, now().position, now().mover).value();
  play(choice.move);
  return {choice, choice.is_guess || decision.is_guess};
}

void Match::undo() {
  for (std::size_t count = stages_.size() - 1; count > 0; --count) {
    if (stages_[count - 1].mover == stages_[count - 1].person) return stages_.resize(count);
  }
  throw InputError("you have made no move to take back");
}

}  // namespace posdb::play
