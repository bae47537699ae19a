#pragma once

#include <cstdint>
#include <string>

namespace posdb::judge {

/// How another solver can fail.
enum class Fault : std::uint8_t { WrongResult, BadMove, Hang, Crash, Nonsense, Unknown };

/// Thrown when a solver gives no usable answer.
struct NoAnswer {
  Fault fault;
  std::string detail;
};

}  // namespace posdb::judge
