#pragma once

#include <compare>
#include <optional>
#include <string>

#include "posdb/error.h"
#include "posdb/outcome.h"
#include "posdb/run_options.h"

namespace posdb {

/// The value of a short game under normal play, in canonical form. Threads may share one.
class POSDB_EXPORT Value {
 public:
  /// Zero.
  Value() = default;
  /// From an expression such as "{1|0} + *2 - [col:path:3 X..]", or a game's name. Throws
  /// InputError.
  explicit Value(std::string_view expression, const RunOptions& options = {});

  /// Such as "1/2", "^*" or "{2|-1}". It reads back as the same value.
  const std::string& str() const { return text_; }
  Outcome outcome() const;
  /// How many ups it is worth. Nothing unless it is all-small.
  std::optional<Value> atomic_weight() const;

  Value operator-() const;
  Value operator+(const Value& other) const;
  Value operator-(const Value& other) const;

  bool operator==(const Value& other) const { return text_ == other.text_; }
  /// Unordered if the two are confused.
  std::partial_ordering operator<=>(const Value& other) const;

 private:
  std::string text_ = "0";
};

}  // namespace posdb
