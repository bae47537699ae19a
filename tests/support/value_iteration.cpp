#include "tests/support/value_iteration.h"

#include "tests/support/support.h"

namespace posdb {

ValueIteration::ValueIteration(const Game& game) : game_(game) {
  const Rules& rules = game.rules();
  for_each_arrangement(game, [&](const Position& position) {
    if (rules.legal(position)) legal_[position];
  });
  std::vector<Turn*> open;
  for (auto& [position, turns] : legal_) {
    for (const Side mover : kSides) {
      Turn& turn = turns[index(mover)];
      for (const Move& move : rules.moves(position, mover))
        turn.options.push_back(&legal_.at(after(position, move))[index(opponent(mover))]);
      if (!turn.options.empty()) {
        open.push_back(&turn);
      } else {
        turn.result = *rules.final_result(position, mover);
        if (turn.result != Result::Draw) turn.depth = 0;
      }
    }
  }
  for (int depth = 1; true; ++depth) {
    const auto decide = [&](Turn* turn) {
      const auto is = [&](Result result) {
        return
            [=](const Turn* option) { return option->result == result && option->depth < depth; };
      };
      if (std::ranges::any_of(turn->options, is(Result::Loss))) turn->result = Result::Win;
      if (std::ranges::all_of(turn->options, is(Result::Win))) turn->result = Result::Loss;
      if (turn->result != Result::Draw) turn->depth = depth;
      return turn->depth.has_value();
    };
    if (std::erase_if(open, decide) == 0) return;
  }
}

Outcome ValueIteration::outcome(const Position& position) const {
  const auto found = legal_.find(position);
  return found == legal_.end() ? Outcome::Illegal
                               : outcome_of(found->second[0].result, found->second[1].result);
}

std::optional<int> ValueIteration::depth(const Position& position, Side mover) const {
  const auto found = legal_.find(position);
  return found == legal_.end() ? std::nullopt : found->second[index(mover)].depth;
}

}  // namespace posdb
