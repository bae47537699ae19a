#include "generator/value/dyadic.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "posdb/error.h"

namespace posdb {

Dyadic::Dyadic(__int128_t numerator, int exponent) {
  const int twos = std::min(exponent, std::countr_zero(static_cast<std::uint64_t>(numerator)));
  numerator >>= twos;
  exponent -= twos;
  if (exponent > kMaxBits || std::max(numerator, -numerator) >> kMaxBits != 0) {
    throw InputError(
        fmt::format("overflow: numerators and denominators are limited to 2^{}", kMaxBits));
  }
  numerator_ = static_cast<std::int64_t>(numerator);
  exponent_ = exponent;
}

std::string Dyadic::str() const {
  return is_integer() ? std::to_string(numerator_)
                      : fmt::format("{}/{}", numerator_, std::int64_t{1} << exponent_);
}

}  // namespace posdb
