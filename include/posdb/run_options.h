#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>

namespace posdb {

struct Progress {
  std::string_view phase;       ///< A few words for people. It stays valid.
  std::optional<double> share;  ///< An estimate of how much of the phase is done, from 0 to 1.
};

/// How a call that may take long is to run. Later versions may add members at the end.
struct RunOptions {
  int threads = 0;         ///< 0 means all that this process may use.
  std::size_t memory = 0;  ///< In bytes; likewise. A job that needs more throws OutOfMemory.
  std::stop_token stop{};  ///< A job that is asked to stop throws Stopped.
  /// Called about ten times a second, on the caller's thread. If it throws, the job stops, and the
  /// exception is passed on.
  std::function<void(const Progress&)> progress{};
};

}  // namespace posdb
