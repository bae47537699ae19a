#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/notation/explanation.h"
#include "formats/notation/game_name.h"
#include "generator/value/values.h"

namespace posdb {

/// A summand, as it was written.
struct Term {
  ValueId value{};  ///< With its sign.
  /// For a term [GAME POSITION].
  GamePtr game;
  Position position;
  bool negated = false;
  /// For a term in braces, Left's options and Right's, before any negation.
  std::shared_ptr<const std::array<std::vector<Term>, 2>> options;
  /// For a sum in brackets, likewise.
  std::vector<Term> parts;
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
  Explain explain;
};

/// Reads and evaluates an expression; docs/values.md gives the notation. Throws InputError with the
/// column.
Expression parse_expression(std::string_view text, Values& values,
                            const ExpressionContext& context);

}  // namespace posdb
