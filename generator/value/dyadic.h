#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <string>

namespace posdb {

/// A fraction whose denominator is a power of two. Arithmetic is exact, or throws InputError.
class Dyadic {
 public:
  static constexpr int kMaxBits = 62;

  Dyadic() = default;
  /// numerator / 2^exponent.
  explicit Dyadic(__int128_t numerator, int exponent = 0);

  std::int64_t numerator() const { return numerator_; }
  int exponent() const { return exponent_; }
  bool is_integer() const { return exponent_ == 0; }
  std::int64_t floor() const { return numerator_ >> exponent_; }
  Dyadic half() const { return Dyadic(numerator_, exponent_ + 1); }
  double approximately() const { return std::ldexp(static_cast<double>(numerator_), -exponent_); }
  std::string str() const;

  Dyadic operator-() const { return Dyadic(-numerator_, exponent_); }
  friend Dyadic operator+(Dyadic a, Dyadic b) { return Dyadic(a.scaled() + b.scaled(), kMaxBits); }
  friend Dyadic operator-(Dyadic a, Dyadic b) { return a + -b; }
  friend std::strong_ordering operator<=>(Dyadic a, Dyadic b) { return a.scaled() <=> b.scaled(); }
  bool operator==(const Dyadic&) const = default;

 private:
  __int128_t scaled() const { return __int128_t{numerator_} << (kMaxBits - exponent_); }

  std::int64_t numerator_ = 0;
  int exponent_ = 0;
};

}  // namespace posdb
