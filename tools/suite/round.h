#pragma once

#include "formats/io/bytes.h"
#include "formats/report/example.h"

namespace posdb::suite {

/// What came of trying some candidates together.
struct Round {
  std::uint64_t tries = 0;
  std::uint64_t bytes = 0;  ///< The memory that it took, roughly.
  std::vector<Example> examples;
};

/// For a checkpoint.
Bytes encode(const Round& round);
/// Throws Malformed.
Round decode_round(ByteView bytes);

}  // namespace posdb::suite
