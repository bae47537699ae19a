#include "solver/value/calculator.h"

#include <fmt/format.h>

#include "formats/notation/notation.h"
#include "formats/notation/value_text.h"

namespace posdb::value {

Calculator::Calculator(std::size_t memory, const JobControl& control, int threads)
    : control_(control),
      budget_(memory / 3 * 2),
      values_(
          memory / 3, [&control] { control.check(); }, threads) {}

ValueId Calculator::value(const GamePtr& game, const Position& position) {
  std::unique_ptr<Evaluator>& evaluator = evaluators_[game];
  if (!evaluator) evaluator = make_evaluator(*game, values_, budget_, control_);
  if (!game->legal(game->encoder().encode(position)))
    throw InputError("the position is illegal, and so has no value");
  return evaluator->value(position);
}

Form Calculator::options(const GamePtr& game, const Position& position) {
  Form form;
  for (const Side side : kSides) {
    for (const Move move : game->moves(game->encoder().encode(position), side))
      form[side].push_back(value(game, after(position, move)));
  }
  return form;
}

Expression Calculator::evaluate(std::string_view expression, const GameOptions& game_options,
                                const std::function<void(const std::string&)>& explain) {
  if (looks_like_game(expression, *game_options.registry))
    return evaluate(fmt::format("[{}]", expression), game_options, explain);
  return parse_expression(
      expression, values_,
      {[this](const GamePtr& game, const Position& position) { return value(game, position); },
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
    for (const Move move : term.game->moves(term.game->encoder().encode(term.position),
                                            term.negated ? opponent(mover) : mover)) {
      const ValueId option = value(term.game, after(term.position, move));
      consider(term.negated ? values_.negative(option) : option,
               notation.spell(term.position, move));
    }
  }
  return best;
}

}  // namespace posdb::value
