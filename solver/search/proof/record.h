#pragma once

#include <cstring>
#include <functional>
#include <type_traits>

#include "formats/io/bytes.h"

// For a checkpoint, a search gives what it has learnt as records, which are the bytes of plain
// structs. Only the same release reads them back.

namespace posdb::search {

using TakeRecord = std::function<void(ByteView)>;

template <class Struct>
ByteView record_of(const Struct& item) {
  static_assert(std::is_trivially_copyable_v<Struct>);
  return {reinterpret_cast<const std::uint8_t*>(&item), sizeof item};
}

/// Throws Malformed.
template <class Struct>
Struct from_record(ByteView record) {
  require(record.size() == sizeof(Struct));
  Struct item{};
  std::memcpy(static_cast<void*>(&item), record.data(), sizeof item);
  return item;
}

/// After so many nodes, what took fewer than this is quicker to find again than to keep.
constexpr std::uint64_t least_work_to_keep(std::uint64_t nodes) { return 1 + (nodes >> 20); }

}  // namespace posdb::search
