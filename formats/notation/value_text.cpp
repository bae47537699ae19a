#include "formats/notation/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "generator/value/up_powers.h"
#include "posdb/error.h"

namespace posdb {
namespace {

std::string spell_simple(const Simple& simple) {
  std::string text = simple.number == Dyadic() && !simple.is_number() ? "" : simple.number.str();
  const int ups = std::abs(simple.ups);
  text += std::string(ups <= 2 ? ups : 1, simple.ups > 0 ? '^' : 'v') +
          (ups <= 2 ? "" : std::to_string(ups));
  if (simple.nimber > 0) text += simple.nimber == 1 ? "*" : fmt::format("*{}", simple.nimber);
  return text;
}

std::string spell_power(const UpPower& power) {
  const auto [number, ups, nimber] = power.base;
  return spell_simple({number, ups}) +
         fmt::format(fmt::runtime(power.is_sum ? "[{}]" : "<{}>"), power.exponent) +
         (nimber == 0 ? "" : spell_simple({.nimber = nimber}));
}

/// Options share their parts, so a text can be exponentially longer than its value.
void check_length(const std::string& text) {
  if (text.size() > std::size_t{16} << 20)
    throw InputError("the canonical form is too long to print: over 16 MiB");
}

class Speller {
 public:
  explicit Speller(Values& values) : values_(values) {}

  std::string whole(ValueId value) { return braced(inside(value)); }
  std::string whole(const Form& form) { return braced(with_bars(form)); }

 private:
  /// A text that still needs its braces if it has bars.
  struct Piece {
    std::string text;
    int bars = 0;
  };

  static std::string braced(const Piece& piece) {
    return piece.bars == 0 ? piece.text : "{" + piece.text + "}";
  }

  /// Numbers, then nimbers, then ups, then the rest by their options.
  std::strong_ordering order(ValueId g, ValueId h) {
    if (g == h) return std::strong_ordering::equal;
    const auto rank = [&](ValueId value) {
      const Simple parts = values_.simple(value).value_or(Simple{});
      const int kind = !values_.simple(value)                       ? 3
                       : parts.is_number()                          ? 0
                       : parts.ups == 0 && parts.number == Dyadic() ? 1
                                                                    : 2;
      return std::tuple(kind, parts.number, parts.ups, parts.nimber);
    };
    if (rank(g) != rank(h)) return rank(g) <=> rank(h);
    const auto by = [&](Side side) {
      const std::vector<ValueId>& a = sorted(g)[side];
      const std::vector<ValueId>& b = sorted(h)[side];
      return std::lexicographical_compare_three_way(
          a.begin(), a.end(), b.begin(), b.end(),
          [&](ValueId x, ValueId y) { return order(x, y); });
    };
    const std::strong_ordering left = by(Side::Left);
    return std::is_neq(left) ? left : by(Side::Right);
  }

  Form sorted(Form form) {
    for (const Side side : kSides)
      std::ranges::sort(form[side], [&](ValueId g, ValueId h) { return std::is_lt(order(g, h)); });
    return form;
  }
  const Form& sorted(ValueId value) {
    if (!sorted_.contains(value)) sorted_.emplace(value, sorted(values_.options(value)));
    return sorted_[value];
  }

  std::string list(const std::vector<ValueId>& options) {
    std::string text;
    for (const ValueId option : options)
      check_length(text += (text.empty() ? "" : ",") + whole(option));
    return text;
  }

  /// An option that is alone on its side gives up its braces for longer bars around it.
  Piece with_bars(const Form& form) {
    const Form options = sorted(form);
    const auto side = [&](const std::vector<ValueId>& all) {
      const Piece alone = all.size() == 1 ? inside(all[0]) : Piece{list(all)};
      constexpr int kMostBars = 4;
      return alone.bars < kMostBars ? alone : Piece{braced(alone)};
    };
    const Piece left = side(options.left);
    const Piece right = side(options.right);
    check_length(left.text);
    check_length(right.text);
    const int bars = std::max(left.bars, right.bars) + 1;
    return {left.text + std::string(bars, '|') + right.text, bars};
  }

  /// x + Tiny(g) is {x || x | x - g}; Miny is its negative.
  std::optional<std::string> as_tiny(const Form& form, Side side) {
    const Side other = opponent(side);
    if (form.left.size() != 1 || form.right.size() != 1 || !values_.is_number(form[side][0]) ||
        values_.simple(form[other][0]))
      return std::nullopt;
    const Form& inner = values_.options(form[other][0]);
    if (inner[side] != form[side] || inner[other].size() != 1) return std::nullopt;
    const ValueId x = form[side][0];
    const ValueId size = side == Side::Left ? values_.difference(x, inner[other][0])
                                            : values_.difference(inner[other][0], x);
    if (values_.stop(size, Side::Right) <= Dyadic()) return std::nullopt;
    return fmt::format("{}{}({})", x == ValueId::Zero ? "" : whole(x),
                       side == Side::Left ? "Tiny" : "Miny", whole(size));
  }

  Piece inside(ValueId value) {
    if (const auto& simple = values_.simple(value)) return {spell_simple(*simple)};
    if (const auto power = powers_.recognise(value)) return {spell_power(*power)};
    const Form& form = sorted(value);
    if (values_.negative(value) == value) {
      const std::string options = list(form.left);
      const bool stands_alone = values_.is_number(form.left[0]) || options.starts_with('{');
      if (form.left.size() > 1) return {"+-{" + options + "}"};
      return {stands_alone ? "+-" + options : "+-(" + options + ")"};
    }
    for (const Side side : kSides) {
      if (auto tiny = as_tiny(form, side)) return {std::move(*tiny)};
    }
    return with_bars(form);
  }

  Values& values_;
  UpPowers powers_{values_};
  std::unordered_map<ValueId, Form> sorted_;
};

}  // namespace

std::string spell(Values& values, ValueId value) { return Speller(values).whole(value); }
std::string spell(Values& values, const Form& form) { return Speller(values).whole(form); }

}  // namespace posdb
