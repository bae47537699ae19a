#pragma once

#include "generator/value/values.h"

namespace posdb {

/// A Simple with one up or one down, which is raised to a power. ↑ⁿ is {0 | ↓⁽ⁿ⁻¹⁾*}, where ↑⁽ⁿ⁾ is
/// the sum ↑ + ↑² + ... + ↑ⁿ.
struct UpPower {
  Simple base;
  int exponent = 1;  ///< At least 1.
  bool is_sum = true;
};

class UpPowers {
 public:
  explicit UpPowers(Values& values) : values_(values) {}

  ValueId make(const UpPower& power);
  /// Nothing if it is no such value, or a very large one.
  std::optional<UpPower> recognise(ValueId value);

 private:
  std::optional<UpPower> by_options(ValueId value);

  Values& values_;
  std::unordered_map<ValueId, std::optional<UpPower>> known_;
};

}  // namespace posdb
