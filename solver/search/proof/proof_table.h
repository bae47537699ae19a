#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <thread>
#include <utility>

#include "solver/runtime/buffer.h"
#include "solver/runtime/job_control.h"
#include "solver/search/proof/record.h"

namespace posdb::search {

/// How many more positions must be settled, at the least, to show that the mover succeeds, and that
/// the mover fails.
struct ProofNumbers {
  static constexpr std::uint32_t kInfinite = UINT32_MAX;
  static constexpr ProofNumbers settled_as(bool succeeds) {
    return succeeds ? ProofNumbers{0, kInfinite} : ProofNumbers{kInfinite, 0};
  }

  constexpr bool succeeds() const { return proof == 0; }
  constexpr bool fails() const { return disproof == 0; }
  constexpr bool settled() const { return succeeds() || fails(); }

  std::uint32_t proof = 1;
  std::uint32_t disproof = 1;
};

/// What the threads of a search know, by position. It holds whole positions, so it may forget but
/// is never wrong. `find` and `store` are thread-safe.
template <class Node, class Notes>
class ProofTable {
 public:
  struct NodeStatus {
    ProofNumbers numbers;
    std::uint32_t work = 0;      ///< The nodes spent on it; 0 in a vacant entry.
    std::uint16_t visitors = 0;  ///< The threads that are searching it.
    bool examined = false;       ///< Until then, it has no notes.
    [[no_unique_address]] Notes notes{};
  };

  explicit ProofTable(MemoryBudget& budget)
      : budget_(budget), buckets_(budget, kFirstBuckets), larger_(budget, 0) {}

  std::optional<NodeStatus> find(const Node& state) const {
    const Locked bucket(home(buckets_, state));
    const Slot* const slot = bucket.find(state);
    return slot == nullptr ? std::nullopt : std::optional(slot->entry);
  }

  /// Stores an entry, unless another thread has settled the position, and changes the number of its
  /// visitors. Returns what it then holds.
  NodeStatus store(const Node& state, NodeStatus entry, int arrivals) {
    return store_in(buckets_, state, entry, arrivals);
  }

  /// Whether it has begun to forget, and there is memory for `grow`. It starts small, since
  /// touching all the memory that it may have would take longer than most searches.
  bool wants_to_grow() const {
    if (larger_.size() > 0) return true;
    return evicted_.load(std::memory_order_relaxed) > buckets_.size() / 16 &&
           budget_.room() > 2 * buckets_.bytes();
  }

  /// Copying a large table takes seconds, so it may throw Stopped. The table can then be read, but
  /// takes no `store` until another call has finished the copy.
  void grow(const JobControl& control) {
    constexpr std::size_t kBetweenChecks = 1024;
    if (larger_.size() == 0)
      larger_.resize(std::min(4 * buckets_.size(), budget_.room() / 10 * 9 / sizeof(Bucket)));
    for (; copied_ < buckets_.size(); ++copied_) {
      if (copied_ % kBetweenChecks == 0) control.check();
      for (const Slot& slot : buckets_[copied_].slots) {
        if (slot.entry.work != 0) store_in(larger_, slot.state, slot.entry, 0);
      }
    }
    buckets_ = std::exchange(larger_, {budget_, 0});
    copied_ = 0;
    evicted_ = 0;
  }

  void save(std::uint64_t least_work, const TakeRecord& take) const {
    for (const Bucket& bucket : buckets_) {
      for (const Slot& slot : bucket.slots) {
        if (slot.entry.work >= least_work) take(record_of(slot));
      }
    }
  }

  void load(ByteView record) {
    // It grows early, so that hardly any record pushes out another.
    if (++loaded_ > buckets_.size() / 2 && budget_.room() > 2 * buckets_.bytes()) grow({});
    const auto slot = from_record<Slot>(record);
    store(slot.state, slot.entry, 0);
  }

 private:
  static constexpr std::size_t kFirstBuckets = 64;

  struct Slot {
    Node state;
    NodeStatus entry;
  };
  struct Bucket {
    std::uint32_t lock;
    std::array<Slot, 4> slots;
  };

  class Locked {
   public:
    explicit Locked(Bucket& bucket) : bucket_(bucket) {
      while (std::atomic_ref(bucket_.lock).exchange(1, std::memory_order_acquire) != 0)
        std::this_thread::yield();
    }
    Locked(const Locked&) = delete;
    Locked& operator=(const Locked&) = delete;
    ~Locked() { std::atomic_ref(bucket_.lock).store(0, std::memory_order_release); }

    Slot* find(const Node& state) const {
      for (Slot& slot : bucket_.slots) {
        if (slot.entry.work == 0) break;
        if (slot.state == state) return &slot;
      }
      return nullptr;
    }
    Slot* least_useful() const {
      return std::ranges::min_element(bucket_.slots, {}, [](const Slot& slot) {
        return std::pair(slot.entry.visitors, slot.entry.work);
      });
    }

   private:
    Bucket& bucket_;
  };

  static Bucket& home(const Buffer<Bucket>& buckets, const Node& state) {
    return buckets[__uint128_t{state.hash()} * buckets.size() >> 64];
  }

  NodeStatus store_in(Buffer<Bucket>& buckets, const Node& state, NodeStatus entry, int arrivals) {
    const Locked bucket(home(buckets, state));
    Slot* slot = bucket.find(state);
    if (slot == nullptr) {
      slot = bucket.least_useful();
      if (slot->entry.work != 0) evicted_.fetch_add(1, std::memory_order_relaxed);
      *slot = {state, {}};
    }
    const int visitors = std::max(0, slot->entry.visitors + arrivals);
    if (!slot->entry.numbers.settled() && (entry.examined || !slot->entry.examined))
      slot->entry = entry;
    slot->entry.visitors = static_cast<std::uint16_t>(visitors);
    return slot->entry;
  }

  MemoryBudget& budget_;
  Buffer<Bucket> buckets_;
  Buffer<Bucket> larger_;   ///< Empty, unless it is growing.
  std::size_t copied_ = 0;  ///< The buckets that `larger_` has so far.
  std::size_t loaded_ = 0;
  alignas(64) std::atomic<std::size_t> evicted_ = 0;
};

}  // namespace posdb::search
