#pragma once

#include <array>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

namespace posdb {

/// Keeps decoded chunks up to a bound on their `bytes()`, dropping the oldest first. Thread-safe.
template <class Decoded>
class ChunkCache {
 public:
  using Pointer = std::shared_ptr<const Decoded>;

  ChunkCache(std::size_t chunks, std::size_t max_bytes) : held_(chunks), max_bytes_(max_bytes) {}

  std::size_t max_bytes() const { return max_bytes_; }

  bool has(std::size_t chunk) const {
    const std::scoped_lock lock(stripe(chunk));
    return held_[chunk] != nullptr;
  }

  /// The chunk, from the cache or else from `load()`.
  template <class Load>
  Pointer get(std::size_t chunk, Load load) const {
    {
      const std::scoped_lock lock(stripe(chunk));
      if (held_[chunk]) return held_[chunk];
    }
    Pointer loaded = std::make_shared<const Decoded>(load());
    const std::scoped_lock lock(admission_);
    if (exchange(chunk, loaded)) return loaded;  // Another thread has just paid for its place.
    arrivals_.push_back(chunk);
    for (bytes_ += loaded->bytes(); bytes_ > max_bytes_; arrivals_.pop_front()) {
      bytes_ -= exchange(arrivals_.front(), nullptr)->bytes();
    }
    return loaded;
  }

 private:
  struct alignas(64) Stripe {
    std::mutex mutex;
  };

  std::mutex& stripe(std::size_t chunk) const { return stripes_[chunk % stripes_.size()].mutex; }

  Pointer exchange(std::size_t chunk, Pointer fresh) const {
    const std::scoped_lock lock(stripe(chunk));
    held_[chunk].swap(fresh);
    return fresh;
  }

  mutable std::array<Stripe, 64> stripes_;
  mutable std::vector<Pointer> held_;
  mutable std::mutex admission_;
  mutable std::deque<std::size_t> arrivals_;
  mutable std::size_t bytes_ = 0;
  std::size_t max_bytes_;
};

}  // namespace posdb
