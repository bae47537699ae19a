#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "posdb/error.h"
#include "posdb/run_options.h"

namespace posdb {

/// Lets another thread watch a running job, and stop it. Thread-safe; `stop` is signal-safe too.
class JobControl {
 public:
  /// The phase of a job that has named none, and so has no progress to show.
  static constexpr const char* kUnnamed = "starting";

  JobControl() = default;
  /// For a job on one thread, with no other to watch it: whenever it asks whether to stop, it first
  /// calls `poll`.
  explicit JobControl(std::function<void()> poll) : poll_(std::move(poll)) {}
  /// For a part of a job, which stops with the whole, or else at the deadline.
  JobControl(const JobControl& whole, std::chrono::steady_clock::time_point deadline)
      : whole_(&whole), deadline_(deadline) {}

  /// Or else after so long.
  JobControl(const JobControl& whole, double seconds) : JobControl(whole, after(seconds)) {}

  static std::chrono::steady_clock::time_point after(double seconds) {
    const std::chrono::duration<double> allowed(seconds < 1e9 ? seconds : 1e9);
    return std::chrono::steady_clock::now() +
           std::chrono::duration_cast<std::chrono::microseconds>(allowed);
  }

  /// Gives a part of a job a new deadline, while it is not running.
  void allow(double seconds) { deadline_ = after(seconds); }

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
  bool stopping() const {
    if (poll_) poll_();
    return stopping_.load(std::memory_order_relaxed) ||
           (whole_ != nullptr &&
            (whole_->stopping() || std::chrono::steady_clock::now() > deadline_));
  }
  void check() const {
    if (stopping()) throw Stopped("stopped");
  }

 private:
  std::function<void()> poll_;
  const JobControl* whole_ = nullptr;
  std::chrono::steady_clock::time_point deadline_;
  std::atomic<bool> stopping_ = false;
  std::atomic<const char*> phase_ = kUnnamed;
  alignas(64) std::atomic<double> share_ = -1;  // Written often, while `stopping_` is read often.
};

}  // namespace posdb
