#include "solver/runtime/safepoint.h"

#include <boost/scope_exit.hpp>

namespace posdb {

void Safepoint::lock() {
  std::unique_lock lock(mutex_);
  wait_out(lock);
  ++inside_;
}

void Safepoint::unlock() {
  const std::scoped_lock lock(mutex_);
  if (--inside_ == 0) changed_.notify_all();
}

void Safepoint::alone(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  if (--inside_ == 0) changed_.notify_all();
  wait_out(lock);
  wanted_ = true;
  changed_.wait(lock, [&] { return inside_ == 0; });
  lock.unlock();
  BOOST_SCOPE_EXIT_ALL(&) {
    lock.lock();
    wanted_ = false;
    ++inside_;
    changed_.notify_all();
  };
  work();
}

void Safepoint::each(std::size_t count, const Body& body) {
  std::unique_lock lock(mutex_);
  body_ = &body;
  count_ = count;
  next_ = 0;
  if (count > 1) changed_.notify_all();
  help(lock);
  changed_.wait(lock, [&] { return helping_ == 0; });
}

void Safepoint::wait_out(std::unique_lock<std::mutex>& lock) {
  while (wanted_) next_ < count_ ? help(lock) : changed_.wait(lock);
}

void Safepoint::help(std::unique_lock<std::mutex>& lock) {
  ++helping_;
  lock.unlock();
  for (std::size_t i = next_++; i < count_; i = next_++) (*body_)(i);
  lock.lock();
  if (--helping_ == 0) changed_.notify_all();
}

}  // namespace posdb
