#pragma once

#include <cstdint>

namespace posdb {

/// 2^64 over the golden ratio. The high bits of a product with it depend on all those of a key.
inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

}  // namespace posdb
