#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace posdb::judge {

/// How another solver can fail.
enum class Fault : std::uint8_t { WrongResult, BadMove, Hang, Crash, Nonsense, Unknown };
inline constexpr std::size_t kFaultCount = static_cast<std::size_t>(Fault::Unknown) + 1;
inline constexpr std::array<std::string_view, kFaultCount> kFaultNames = {
    "wrong_result", "bad_move", "hang", "crash", "nonsense", "unknown"};

/// Thrown when a solver gives no usable answer.
struct NoAnswer {
  Fault fault;
  std::string detail;
};

}  // namespace posdb::judge
