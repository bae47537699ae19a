#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/game_name.h"
#include "generator/value/values.h"

namespace posdb {

/// One summand of an expression's outermost sum.
struct Term {
  ValueId value{};  ///< With its sign.
  /// For a term [GAME POSITION].
  GamePtr game;
  Position position;
  bool negated = false;
};

struct Expression {
  std::vector<Term> terms;
  ValueId value{};
};

struct ExpressionContext {
  /// The value of [GAME POSITION].
  std::function<ValueId(const GamePtr&, const Position&)> evaluate;
  GameOptions game_options;
  /// If set, it hears how each pair of braces and each sum is simplified, a line at a time.
  std::function<void(const std::string&)> explain;
};

inline constexpr int kMaxNesting = 2 * Values::kMaxDepth;

/// Reads and evaluates an expression; docs/values.md gives the notation. Throws InputError with the
/// column.
Expression parse_expression(std::string_view text, Values& values,
                            const ExpressionContext& context);

/// `Values::make`, telling `explain` of the form and of each step, if there is any.
ValueId make_explained(Values& values, const Form& form,
                       const std::function<void(const std::string&)>& explain);

}  // namespace posdb
