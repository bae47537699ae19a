#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>

namespace posdb::judge {

/// What a solver spent on one task.
struct Usage {
  double seconds = 0;
  double processor_seconds = 0;
  std::uint64_t peak_bytes = 0;  ///< Resident.
};

/// Measures all that a process has started, from the moment that it is made. The process itself is
/// idle, and counts only for the time of the children that it has waited for.
class UsageMeter {
 public:
  explicit UsageMeter(pid_t process);

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }
  Usage read() const;

 private:
  pid_t process_;
  double processor_seconds_ = 0;
  std::chrono::steady_clock::time_point began_;
};

}  // namespace posdb::judge
