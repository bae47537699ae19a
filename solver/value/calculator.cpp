#include "solver/value/calculator.h"

#include <fmt/format.h>

#include "formats/notation/notation.h"
#include "formats/notation/value_text.h"
#include "formats/text/fields.h"
#include "generator/game/explanation.h"

namespace posdb::value {

Calculator::Calculator(std::size_t memory, const JobControl& control, int threads)
    : control_(control),
      budget_(memory / 3 * 2),
      values_(
          memory / 3, [&control] { control.check(); }, threads) {}

Evaluator& Calculator::evaluator_for(const GamePtr& game, const Barred& barred) {
  constexpr std::size_t kMostGames = 16;
  for (const Known& known : known_) {
    if (known.barred == barred &&
        (known.game == game || known.game->spec().same_game(game->spec())))
      return *known.evaluator;
  }
  // A new game is not to starve on what the old ones have left.
  while (!known_.empty() && (known_.size() >= kMostGames || budget_.room() < budget_.limit() / 2))
    known_.pop_front();
  return *known_
              .emplace_back(
                  Known{game, barred, make_evaluator(*game, values_, budget_, control_, barred)})
              .evaluator;
}

ValueId Calculator::value(const GamePtr& game, const Position& position, const Barred& barred) {
  Evaluator& evaluator = evaluator_for(game, barred);
  if (!game->rules().legal(position))
    throw InputError("the position is illegal, and so has no value: " +
                     broken_rule(*game, position).words);
  return evaluator.value(position);
}

ValueId Calculator::explained_value(const GamePtr& game, const Position& position,
                                    const Explain& explain, const Barred& barred) {
  const ValueId whole = value(game, position, barred);
  if (!explain) return whole;
  if (game->structure().nimber) {
    explain_nim_sum({position.begin(), position.end()}, explain);
    return whole;
  }
  const Notation notation(*game);
  Form form;
  MovesBehind moves;
  for (const Side side : kSides) {
    for (const Move& move : game->rules().moves(position, side)) {
      if (!barred.allows(side, move)) continue;
      const ValueId option = value(game, after(position, move), barred);
      if (!moves[index(side)].contains(option)) form[side].push_back(option);
      moves[index(side)][option].push_back(as_word(notation.spell(position, move)));
    }
  }
  return make_explained(values_, form, explain, moves);
}

Expression Calculator::evaluate(std::string_view expression, const GameOptions& game_options,
                                const Explain& explain) {
  if (looks_like_game(expression, *game_options.registry))
    return evaluate(fmt::format("[{}]", expression), game_options, explain);
  return parse_expression(expression, values_,
                          {[&](const GamePtr& game, const Position& position) {
                             return explained_value(game, position, explain);
                           },
                           game_options, explain});
}

std::vector<std::string> Calculator::best_moves(const Expression& sum, Side mover) {
  const bool is_lost = result_for(values_.outcome(sum.value), mover) == Result::Loss;
  std::vector<ValueId> later(sum.terms.size() + 1);  // The sum of the terms from each on.
  for (std::size_t i = sum.terms.size(); i-- > 1;)
    later[i] = values_.sum(later[i + 1], sum.terms[i].value);
  ValueId before = ValueId::Zero;
  std::vector<std::string> best;
  for (std::size_t i = 0; i < sum.terms.size(); ++i) {
    const Term& term = sum.terms[i];
    const ValueId rest = values_.sum(before, later[i + 1]);
    before = values_.sum(before, term.value);
    const auto consider = [&](ValueId option, const std::string& move) {
      if (is_lost ||
          result_for(values_.outcome(values_.sum(rest, option)), opponent(mover)) == Result::Loss)
        best.push_back(fmt::format("{}:{}", i + 1, move));
    };
    if (!term.game) {
      for (const ValueId option : values_.options(term.value)[mover])
        consider(option, spell(values_, option));
      continue;
    }
    const Notation notation(*term.game);
    for (const Move& move :
         term.game->rules().moves(term.position, term.negated ? opponent(mover) : mover)) {
      const ValueId option = value(term.game, after(term.position, move));
      consider(term.negated ? values_.negative(option) : option,
               notation.spell(term.position, move));
    }
  }
  return best;
}

}  // namespace posdb::value
