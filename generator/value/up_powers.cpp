#include "generator/value/up_powers.h"

namespace posdb {

ValueId UpPowers::make(const UpPower& power) {
  const ValueId star = values_.make(Simple{.nimber = 1});
  ValueId ups = ValueId::Zero;
  for (int i = power.is_sum ? 0 : 1; i < power.exponent; ++i) ups = values_.make({{ups}, {star}});
  if (!power.is_sum) ups = values_.make({{ValueId::Zero}, {values_.difference(star, ups)}});
  return values_.sum(power.base.ups > 0 ? ups : values_.negative(ups),
                     values_.make(Simple{power.base.number, 0, power.base.nimber}));
}

std::optional<UpPower> UpPowers::recognise(ValueId value) {
  if (const auto& simple = values_.simple(value))
    return std::abs(simple->ups) == 1 ? std::optional(UpPower{*simple}) : std::nullopt;
  if (const auto known = known_.find(value); known != known_.end()) return known->second;
  return known_[value] = by_options(value);
}

/// Each such value has an option that is the sum of the powers before it.
std::optional<UpPower> UpPowers::by_options(ValueId value) {
  constexpr int kLargest = 64;
  if (values_.stop(value, Side::Left) != values_.stop(value, Side::Right)) return std::nullopt;
  for (const Side side : kSides) {
    for (const ValueId option : values_.options(value)[side]) {
      const std::optional<UpPower> before = recognise(option);
      if (!before || !before->is_sum || std::max(before->exponent, before->base.nimber) >= kLargest)
        continue;
      const auto [number, ups, nimber] = before->base;
      for (const UpPower guess :
           {UpPower{before->base, before->exponent + 1, true},
            UpPower{{number, -ups, nimber ^ 1}, before->exponent + 1, false}}) {
        if (make(guess) == value) return guess;
      }
    }
  }
  return std::nullopt;
}

}  // namespace posdb
