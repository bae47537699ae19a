#pragma once

#include <atomic>
#include <optional>
#include <string_view>

#include "generator/error.h"

namespace posdb {

/// Lets another thread watch a running job, and stop it. Thread-safe; `stop` is signal-safe too.
class JobControl {
 public:
  struct Progress {
    std::string_view phase;
    std::optional<double> share;  ///< An estimate of how much of the phase is done, from 0 to 1.
  };

  void stop() { stopping_.store(true, std::memory_order_relaxed); }

  Progress progress() const {
    const double share = share_;
    return {phase_.load(), share < 0 ? std::nullopt : std::optional(share)};
  }

  // For the job itself.

  /// `phase` is a string literal.
  void begin(const char* phase) {
    share_ = -1;
    phase_ = phase;
  }
  void report(double share) { share_.store(share, std::memory_order_relaxed); }
  bool stopping() const { return stopping_.load(std::memory_order_relaxed); }
  void check() const {
    if (stopping()) throw Stopped("stopped");
  }

 private:
  std::atomic<bool> stopping_ = false;
  std::atomic<const char*> phase_ = "starting";
  std::atomic<double> share_ = -1;
};

}  // namespace posdb
