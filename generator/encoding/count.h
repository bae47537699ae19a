#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace posdb {

/// An exact number of positions, which may pass 2^64.
class Count {
 public:
  Count() = default;
  Count(std::uint64_t value);  // NOLINT(google-explicit-constructor): a widening.
  /// From base 2^32 digits, the lowest first.
  static Count from_limbs(std::vector<std::uint32_t> limbs);

  /// Without leading zeros.
  const std::vector<std::uint32_t>& limbs() const { return limbs_; }
  std::string decimal() const;
  double approximate() const;

  Count& operator+=(const Count& other);
  Count& operator*=(const Count& other);
  bool operator==(const Count&) const = default;

 private:
  std::vector<std::uint32_t> limbs_;
};

}  // namespace posdb
