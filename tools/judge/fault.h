#pragma once

#include <cstdint>
#include <string>

namespace posdb::judge {

/// How another solver can fail.
enum class Fault : std::uint8_t { WrongResult, BadMove, Hang, Crash, Nonsense, Unknown };
inline constexpr std::size_t kFaultCount = static_cast<std::size_t>(Fault::Unknown) + 1;

/// Thrown when a solver gives no usable answer.
struct NoAnswer {
  Fault fault;
  std::string detail;
};

}  // namespace posdb::judge
