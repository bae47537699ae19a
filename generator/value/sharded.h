#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <thread>
#include <vector>

namespace posdb {

/// A table that threads share, in parts that each have a lock.
template <class Table>
class Sharded {
 public:
  /// Each part is made from `arguments`. With one thread there is one part, and no locking.
  template <class... Arguments>
  explicit Sharded(int threads, Arguments&&... arguments)
      : last_(threads == 1 ? 0 : std::bit_ceil(static_cast<unsigned>(8 * threads)) - 1) {
    while (shards_.size() <= last_) shards_.push_back(std::make_unique<Shard>(arguments...));
  }

  std::size_t parts() const { return shards_.size(); }

  /// Returns `use` of the part for a hash, whose low bits choose it. `use` is to be brief.
  template <class Use>
  auto with(std::uint64_t hash, Use use) const {
    Shard& shard = *shards_[hash & last_];
    const Lock lock(last_ == 0 ? nullptr : &shard.taken);
    return use(shard.table);
  }

 private:
  struct alignas(64) Shard {
    template <class... Arguments>
    explicit Shard(Arguments&... arguments) : table(arguments...) {}

    std::atomic<bool> taken = false;
    Table table;
  };

  /// A wait is shorter than a mutex would take to sleep.
  class Lock {
   public:
    explicit Lock(std::atomic<bool>* taken) : taken_(taken) {
      while (taken_ != nullptr && taken_->exchange(true, std::memory_order_acquire))
        std::this_thread::yield();
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      if (taken_ != nullptr) taken_->store(false, std::memory_order_release);
    }

   private:
    std::atomic<bool>* taken_;
  };

  std::size_t last_;
  std::vector<std::unique_ptr<Shard>> shards_;
};

}  // namespace posdb
