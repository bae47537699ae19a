#include "solver/value/value_oracle.h"

namespace posdb::value {

ValueOracle::ValueOracle(GamePtr game, const Position& position, Calculator& calculator)
    : game_(std::move(game)) {
  const auto learn = [&](const Position& next) {
    known_[next] = calculator.values().outcome(calculator.value(game_, next));
  };
  learn(position);
  for (const Side side : kSides) {
    for (const Move& move : game_->rules().moves(position, side)) learn(after(position, move));
  }
}

}  // namespace posdb::value
