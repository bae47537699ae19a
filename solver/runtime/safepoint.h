#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace posdb {

/// Lets one thread stop all the others where they hold no pointer into what they share, so that it
/// can move or save that. Until one asks, it costs each of them a load now and then.
class Safepoint {
 public:
  using Body = std::function<void(std::size_t)>;

  /// A thread is inside from `lock` to `unlock`. Any number may be.
  void lock();
  void unlock();

  // For threads that are inside.

  /// Waits here if another thread wants to be alone.
  void poll() {
    if (!wanted_.load(std::memory_order_relaxed)) return;
    unlock();
    lock();
  }
  /// Runs `work` while every other thread is outside or waiting.
  void alone(const std::function<void()>& work);
  /// For that work: a parallel loop, on the threads that wait. `body` must not throw.
  void each(std::size_t count, const Body& body);

 private:
  void wait_out(std::unique_lock<std::mutex>& lock);
  void help(std::unique_lock<std::mutex>& lock);

  alignas(64) std::atomic<bool> wanted_ = false;
  alignas(64) std::mutex mutex_;
  std::condition_variable changed_;
  int inside_ = 0;
  // The loop.
  const Body* body_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  int helping_ = 0;
};

}  // namespace posdb
