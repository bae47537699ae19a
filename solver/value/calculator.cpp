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

void Calculator::explain_regions(const GamePtr& game, const Position& position,
                                 const Explain& explain, const Barred& barred) {
  CellSet playable;
  for (const Side side : kSides) {
    for (const Move& move : game->rules().moves(position, side)) {
      if (barred.allows(side, move)) playable |= move.sites();
    }
  }
  std::vector<Component> regions = evaluator_for(game, barred).components(position);
  std::erase_if(regions, [&](const Component& one) { return !one.sites.intersects(playable); });
  if (regions.size() < 2) return;
  explain(fmt::format("the position is the sum of {} regions:", regions.size()));
  for (const auto& [sites, worth] : regions) {
    std::string line = fmt::format("  {} on", spell(values_, worth));
    for (const int site : sites) line += " " + as_word(game->spec().names[site]);
    explain(line);
  }
}

ValueId Calculator::explained_value(const GamePtr& game, const Position& position,
                                    const Explain& explain, const Barred& barred) {
  const ValueId whole = value(game, position, barred);
  if (!explain) return whole;
  if (game->structure().nimber) {
    explain_nim_sum({position.begin(), position.end()}, explain);
    return whole;
  }
  explain_regions(game, position, explain, barred);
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

std::vector<SumMove> Calculator::moves(const Expression& sum, Side mover) {
  std::vector<ValueId> later(sum.terms.size() + 1);  // The sum of the terms from each on.
  for (std::size_t i = sum.terms.size(); i-- > 1;)
    later[i] = values_.sum(later[i + 1], sum.terms[i].value);
  ValueId before = ValueId::Zero;
  std::vector<SumMove> found;
  for (std::size_t i = 0; i < sum.terms.size(); ++i) {
    const Term& term = sum.terms[i];
    const ValueId rest = values_.sum(before, later[i + 1]);
    before = values_.sum(before, term.value);
    const auto add = [&](std::string name, Term next) {
      const ValueId total = values_.sum(rest, next.value);
      found.push_back({i, std::move(name), std::move(next), total,
                       result_for(values_.outcome(total), opponent(mover)) == Result::Loss});
    };
    if (!term.game) {
      for (const ValueId option : values_.options(term.value)[mover])
        add(spell(values_, option), {option});
      continue;
    }
    const Notation notation(*term.game);
    for (const Move& move :
         term.game->rules().moves(term.position, term.negated ? opponent(mover) : mover)) {
      const Position next = after(term.position, move);
      const ValueId option = value(term.game, next);
      add(notation.spell(term.position, move),
          {term.negated ? values_.negative(option) : option, term.game, next, term.negated});
    }
  }
  return found;
}

std::vector<std::string> Calculator::best_moves(const Expression& sum, Side mover) {
  const bool is_lost = result_for(values_.outcome(sum.value), mover) == Result::Loss;
  std::vector<std::string> best;
  for (const SumMove& move : moves(sum, mover)) {
    if (is_lost || move.wins) best.push_back(move.str());
  }
  return best;
}

}  // namespace posdb::value
