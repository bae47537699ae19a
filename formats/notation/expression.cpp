#include "formats/notation/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "formats/notation/notation.h"
#include "formats/text/strings.h"
#include "generator/value/up_powers.h"
#include "posdb/error.h"

namespace posdb {
namespace {

constexpr int kMaxNesting = 2 * Values::kMaxDepth;

class Parser {
 public:
  Parser(std::string_view text, Values& values, const ExpressionContext& context)
      : text_(text), values_(values), context_(context) {}

  Expression whole() {
    try {
      Expression expression = sum();
      if (skip_spaces(); at_ < text_.size())
        throw InputError(fmt::format("{} is not expected here", quote(text_.substr(at_))));
      return expression;
    } catch (const InputError& error) {
      int column = 1;
      for (std::size_t i = 0; i < at_; i += first_character(text_.substr(i)).size()) ++column;
      throw InputError(
          fmt::format("expression {}, column {}: {}", quote(text_), column, error.what()));
    }
  }

 private:
  /// Between two bars, or a bar and a brace: a list of options, and the bars after it.
  struct Stretch {
    std::vector<Term> options;
    std::size_t bars = 0;
    std::size_t bars_at = 0;
  };

  [[noreturn]] void fail_at(std::size_t place, const std::string& why) {
    at_ = place;
    throw InputError(why);
  }
  void skip_spaces() { at_ = std::min(text_.size(), text_.find_first_not_of(kSpaces, at_)); }
  bool sees(std::string_view token) const { return text_.substr(at_).starts_with(token); }
  bool sees_digit() const { return at_ < text_.size() && is_digit(text_[at_]); }
  bool take(std::initializer_list<std::string_view> spellings) {
    const auto* const found =
        std::ranges::find_if(spellings, [&](std::string_view token) { return sees(token); });
    if (found != spellings.end()) at_ += found->size();
    return found != spellings.end();
  }
  bool take_token(std::string_view token) {
    skip_spaces();
    return take({token});
  }
  void expect(std::string_view token) {
    if (!take_token(token)) throw InputError(fmt::format("'{}' is expected", token));
  }
  bool take_minus() { return take({"-", "−"}); }

  ValueId make(const Form& form) { return make_explained(values_, form, context_.explain); }
  Term braced(std::array<std::vector<Term>, 2> options) {
    Form form;
    for (const Side side : kSides)
      std::ranges::transform(options[index(side)], std::back_inserter(form[side]), &Term::value);
    return {.value = make(form),
            .options = std::make_shared<const decltype(options)>(std::move(options))};
  }

  static Term as_term(Expression sum) {
    return sum.terms.size() == 1 ? std::move(sum.terms[0])
                                 : Term{.value = sum.value, .parts = std::move(sum.terms)};
  }

  void explain_if_nimbers(ValueId g, ValueId h) const {
    const auto size = [&](ValueId value) {
      const Simple parts = values_.simple(value).value_or(Simple{});
      return parts.is_nimber() ? parts.nimber : 0;
    };
    if (context_.explain && size(g) > 0 && size(h) > 0)
      explain_nim_sum({size(g), size(h)}, context_.explain);
  }

  Term negated(Term term) {
    term.value = values_.negative(term.value);
    term.negated = !term.negated;
    return term;
  }

  Expression sum() {
    Expression total;
    for (bool subtract = false;;) {
      skip_spaces();
      const std::size_t start = at_;
      total.terms.push_back(subtract ? negated(term()) : term());
      const std::size_t end = std::exchange(at_, start);  // An overflow points at the term.
      const ValueId added = total.terms.back().value;
      const bool plain =
          total.terms.size() == 1 || (values_.simple(total.value) && values_.simple(added));
      explain_if_nimbers(total.value, added);
      total.value = plain || !context_.explain ? values_.sum(total.value, added)
                                               : make(values_.moves_of_sum(total.value, added));
      at_ = end;
      skip_spaces();
      subtract = take_minus();
      if (!subtract && !sees("+-") && !sees("±") && !take({"+"})) return total;
    }
  }

  Term term() {
    if (depth_++ > kMaxNesting)
      throw InputError(fmt::format("the nesting is past the limit of {} levels", kMaxNesting));
    skip_spaces();
    Term result;
    if (take({"+-", "±"})) {
      result = plus_or_minus();
    } else if (take_minus()) {
      result = sees_digit() ? Term{simple(-1)} : negated(term());  // -1^ is -1 + ^.
    } else if (take({"+"})) {
      result = term();
    } else if (take({"("})) {
      result = as_term(sum());
      expect(")");
    } else if (take({"{"})) {
      result = nest(stretches());
    } else if (sees("[")) {
      result = position();
    } else {
      result.value = simple(1);
    }
    --depth_;
    return result;
  }

  std::vector<Term> list() {
    std::vector<Term> options;
    if (skip_spaces(); sees("|") || sees("}")) return options;
    do {
      options.push_back(as_term(sum()));
    } while (take_token(","));
    return options;
  }

  Term plus_or_minus() {
    std::vector<Term> left;
    if (take_token("(")) {
      left = list();
      expect(")");
    } else if (take_token("{")) {
      const std::vector<Stretch> parts = stretches();
      left = parts.size() == 1 ? parts[0].options : std::vector{nest(parts)};
    } else {
      left = {term()};
    }
    std::vector<Term> right = left;
    for (Term& option : right) option = negated(option);
    return braced({std::move(left), std::move(right)});
  }

  /// Up to the closing brace.
  std::vector<Stretch> stretches() {
    std::vector<Stretch> parts;
    do {
      parts.push_back({list()});
      skip_spaces();
      for (parts.back().bars_at = at_; take({"|"});) ++parts.back().bars;
      if (parts.back().bars > kMaxNesting)
        throw InputError(fmt::format("the nesting is past the limit of {} levels", kMaxNesting));
    } while (parts.back().bars > 0);
    expect("}");
    return parts;
  }

  /// The longest bars part Left's options from Right's.
  Term nest(std::span<const Stretch> parts) {
    if (parts.size() == 1)
      fail_at(parts[0].bars_at, "a game needs a bar between Left's options and Right's");
    const auto gaps = parts.first(parts.size() - 1);
    const auto longest = std::ranges::max_element(gaps, {}, &Stretch::bars);
    if (const auto rival =
            std::ranges::find(longest + 1, gaps.end(), longest->bars, &Stretch::bars);
        rival != gaps.end()) {
      fail_at(rival->bars_at,
              "these bars are as long as earlier ones, so the game reads two ways; add braces");
    }
    const auto side = [&](std::span<const Stretch> some) {
      return some.size() == 1 ? some[0].options : std::vector{nest(some)};
    };
    const std::size_t left = longest - gaps.begin() + 1;
    return braced({side(parts.first(left)), side(parts.subspan(left))});
  }

  Term position() {
    // The text of a graph6 graph may hold brackets, but no spaces.
    const std::size_t start = at_;
    std::size_t close = text_.find(']', at_);
    for (;; close = text_.find(']', close + 1)) {
      if (close == std::string_view::npos) throw InputError("this bracket is not closed");
      const std::string_view inside = trim(text_.substr(start + 1, close - start - 1));
      const std::string_view name = inside.substr(0, inside.find_first_of(kSpaces));
      Term term;
      try {
        term.game = parse_game(name, context_.game_options);
      } catch (const InputError&) {
        if (name == inside && name.find(":g6:") != std::string_view::npos &&
            text_.find(']', close + 1) != std::string_view::npos)
          continue;
        throw;
      }
      term.position = name == inside ? term.game->start()
                                     : Notation(*term.game).parse(inside.substr(name.size()));
      term.value = context_.evaluate(term.game, term.position);
      at_ = close + 1;
      return term;
    }
  }

  __int128_t digits() {
    const std::size_t start = at_;
    __int128_t number = 0;
    if (!sees_digit()) throw InputError("a digit is expected");
    for (; sees_digit(); ++at_) {
      number = 10 * number + (text_[at_] - '0');
      if (number > __int128_t{1} << Dyadic::kMaxBits)
        fail_at(start, fmt::format("overflow: numbers are limited to 2^{}", Dyadic::kMaxBits));
    }
    return number;
  }

  int count(int otherwise) {
    return sees_digit() ? static_cast<int>(std::min<__int128_t>(digits(), Values::kMaxCount + 1))
                        : otherwise;
  }

  Dyadic number() {
    const std::size_t start = at_;
    __int128_t numerator = digits();
    __int128_t denominator = 1;
    if (take({"."})) {
      const std::size_t point = at_;
      const __int128_t fraction = digits();
      if (at_ - point > 18) fail_at(start, "overflow: write so long a decimal as a fraction");
      for (std::size_t i = point; i < at_; ++i) denominator *= 10;
      numerator = numerator * denominator + fraction;
    } else if (const std::size_t end = at_; take_token("/")) {
      skip_spaces();
      denominator = digits();
    } else {
      at_ = end;
    }
    const int twos = std::countr_zero(static_cast<std::uint64_t>(denominator));
    if (denominator == 0 || numerator % (denominator >> twos) != 0) {
      fail_at(start, fmt::format("{} is no short game; a denominator must be a power of two",
                                 text_.substr(start, at_ - start)));
    }
    return Dyadic(numerator / (denominator >> twos), twos);
  }

  /// A number, then ups, then a nimber or a tiny; any one of them will do.
  ValueId simple(int sign) {
    const std::size_t start = at_;
    Simple parts;
    if (sees_digit()) parts.number = sign > 0 ? number() : -number();
    const auto arrows = [&](std::initializer_list<std::string_view> single,
                            std::string_view twice) {
      int ups = 0;
      for (int step = 0; (step = take(single) ? 1 : take({twice}) ? 2 : 0) != 0;) ups += step;
      return ups == 1 ? count(1) : ups;
    };
    parts.ups = arrows({"^", "↑"}, "⇑");
    if (parts.ups == 0) parts.ups = -arrows({"v", "↓"}, "⇓");
    UpPower power{.is_sum = sees("[")};
    const bool has_power = std::abs(parts.ups) == 1 && take({"[", "<"});
    if (has_power) {
      power.exponent = count(0);
      if (power.exponent < 1) throw InputError("a power from 1 is expected, as in ^[2] or ^<2>");
      expect(power.is_sum ? "]" : ">");
    }
    if (take({"*", "∗"})) parts.nimber = count(1);
    power.base = parts;
    ValueId value = has_power ? UpPowers(values_).make(power) : values_.make(parts);
    if (const bool is_miny = take({"Miny", "miny"}); is_miny || take({"Tiny", "tiny"})) {
      expect("(");
      const ValueId threat = values_.make({{ValueId::Zero}, {values_.negative(sum().value)}});
      expect(")");
      const ValueId tiny = values_.make({{ValueId::Zero}, {threat}});
      value = values_.sum(value, is_miny ? values_.negative(tiny) : tiny);
    }
    if (at_ == start)
      throw InputError("a value is expected, such as 1/2, *3, ^, {1|0} or [col:path:3]");
    return value;
  }

  std::string_view text_;
  Values& values_;
  const ExpressionContext& context_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Expression parse_expression(std::string_view text, Values& values,
                            const ExpressionContext& context) {
  return Parser(text, values, context).whole();
}

}  // namespace posdb
