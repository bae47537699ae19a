#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace posdb {

/// "15.3 MB", in powers of 1000.
std::string format_bytes(std::uint64_t bytes);
/// The same for a size that may be past any integer.
std::string format_estimate(double bytes);
/// "0.25 s", "3 min 20 s", "2 h 5 min".
std::string format_seconds(double seconds);
/// Decimal digits in threes: "19,683".
std::string grouped(std::string digits);
inline std::string format_count(std::uint64_t count) { return grouped(std::to_string(count)); }

/// Decimal digits, at most 19 of them. Throws InputError.
std::uint64_t parse_count(std::string_view text);

/// "512M", "1.5G", "64MiB", or plain bytes; in powers of 1024, as schedulers count memory.
std::uint64_t parse_bytes(std::string_view text);
/// "90", "1.5s", "20m", "2h", "1d", or "1:30:00".
double parse_seconds(std::string_view text);

}  // namespace posdb
