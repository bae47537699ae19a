#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "generator/value/values.h"
#include "solver/search/proof/record.h"

// Records that each refer to a value. A value gets a record of its own before its first use, and
// after those of its options, so that another run can make it again.

namespace posdb::search {

class ValueWriter {
 public:
  /// Its arguments must outlive it.
  ValueWriter(Values& values, const TakeRecord& take) : values_(values), take_(take) {}

  void write(ValueId value, ByteView content);

 private:
  void define(ValueId value);

  Values& values_;
  const TakeRecord& take_;
  std::unordered_set<ValueId> defined_{ValueId::Zero};
};

class ValueReader {
 public:
  explicit ValueReader(Values& values) : values_(values) {}

  /// What `write` was given. It is nothing for a value's own record, and for one that refers to a
  /// value for which there was no room. Throws Malformed.
  std::optional<std::pair<ValueId, ByteView>> read(ByteView record, bool has_room);

 private:
  Values& values_;
  std::unordered_map<std::uint64_t, ValueId> made_{{0, ValueId::Zero}};  ///< By their old numbers.
};

}  // namespace posdb::search
