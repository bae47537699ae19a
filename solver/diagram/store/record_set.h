#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <span>

#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

/// Thrown out of a thread's work when a set has no room. Whoever runs the threads grows the
/// set once all have stopped, and starts the work again.
struct SetFull {};

/// A lock-free set of records, numbered as they arrive. A record is a fixed number of ids, of which
/// the first few are its key; the first id is never NodeId::None.
///
/// The index is an open-addressed array of slots. A slot holds a record's number and, in the bits
/// that the number leaves free, part of its hash, so that a probe seldom reads a wrong record.
///
/// Const members and `intern` are thread-safe. The rest need the set to themselves.
class RecordSet {
 public:
  /// The block of record numbers that one thread is filling.
  struct Cursor {
    std::uint32_t next = 0;
    std::uint32_t end = 0;
  };

  /// Numbers below `reserved`, which is at least 1, are never used.
  RecordSet(MemoryBudget& budget, std::size_t key_size, std::size_t record_size,
            std::uint32_t reserved);

  template <std::size_t N>
  static std::uint64_t hash(std::span<const NodeId, N> key) {
    std::uint64_t hash = 0;
    std::size_t i = 0;
    for (; i + 1 < key.size(); i += 2) hash = scramble(hash + Operands{key[i], key[i + 1]}.key());
    return i == key.size() ? hash : scramble(hash + bits(key[i]));
  }

  const NodeId* operator[](std::uint32_t number) const { return at(number); }

  /// A look-up misses the cache twice. These two, called in turn on a batch, hide both misses.
  void prefetch_slot(std::uint64_t hash) const { posdb::prefetch(&slots_[home(hash)]); }
  void prefetch_record(std::uint64_t hash) const {
    std::size_t place = home(hash);
    for (std::uint32_t slot = 0; (slot = load(place)) != 0; place = after(place)) {
      if (matches(slot, hash)) return posdb::prefetch(at(slot & number_mask_));
    }
  }

  /// The number of the record with this key, or 0.
  template <std::size_t N>
  std::uint32_t find(std::span<const NodeId, N> key, std::uint64_t hash) const {
    std::size_t place = home(hash);
    return probe(key, hash, place);
  }

  /// The number of the record with this key, which is added if new. `record` starts with `key`.
  template <std::size_t N>
  std::uint32_t intern(std::span<const NodeId, N> key, std::uint64_t hash,
                       std::span<const NodeId> record, Cursor& cursor) {
    for (std::size_t place = home(hash);;) {
      if (const std::uint32_t found = probe(key, hash, place)) return found;
      if (cursor.next == cursor.end) cursor = claim_block();
      NodeId* const fresh = at(cursor.next);
      for (std::size_t i = 0; i < record.size(); ++i) fresh[i] = record[i];
      if (publish(place, hash, cursor.next)) return cursor.next++;
      *fresh = NodeId::None;  // Another thread took the slot, perhaps for the same key.
    }
  }

  /// One past the highest number handed out. Lower ones may be unused.
  std::uint32_t size() const {
    return static_cast<std::uint32_t>(std::min<std::size_t>(claimed_, capacity_));
  }
  std::size_t capacity() const { return capacity_; }
  bool used(std::uint32_t number) const { return *at(number) != NodeId::None; }
  bool nearly_full() const { return claimed_ > capacity_ / 8 * 7; }
  std::size_t bytes_per_record() const { return sizeof(NodeId) * (record_size_ + kSlotsPerRecord); }

  /// Numbers stay as they are. Uses all threads.
  void reserve(std::size_t capacity);

  /// For saving records, and for filling them in. `reserve` indexes them afresh.
  std::span<NodeId> records(std::uint32_t first, std::uint32_t count) const {
    return {at(first), count * record_size_};
  }
  /// Makes an unused set one of `count` records, all blank, with a little room for more.
  void make_blank(std::size_t count);
  /// Closes up the records, in order, keeping those that `keep` accepts; it may change them.
  void compact(const std::function<bool(std::uint32_t, std::span<NodeId>)>& keep);

  /// Frees the index. The records can still be read.
  void drop_index() { slots_.resize(0); }
  /// Frees everything.
  void release() {
    drop_index();
    records_.resize(0);
  }

 private:
  static constexpr std::size_t kSlotsPerRecord = 2;

  NodeId* at(std::uint32_t number) const { return &records_[number * record_size_]; }
  std::size_t home(std::uint64_t hash) const { return (hash >> 32) * slots_.size() >> 32; }
  std::size_t after(std::size_t place) const { return place + 1 == slots_.size() ? 0 : place + 1; }
  std::uint32_t tag(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash) & ~number_mask_;
  }
  bool matches(std::uint32_t slot, std::uint64_t hash) const {
    return (slot & ~number_mask_) == tag(hash);
  }
  std::uint32_t load(std::size_t place) const {
    return std::atomic_ref(slots_[place]).load(std::memory_order_acquire);
  }
  bool publish(std::size_t place, std::uint64_t hash, std::uint32_t number) {
    std::uint32_t vacant = 0;
    return std::atomic_ref(slots_[place])
        .compare_exchange_strong(vacant, tag(hash) | number, std::memory_order_release,
                                 std::memory_order_relaxed);
  }

  /// Moves `place` on to the key's slot, or to a vacant one and then returns 0.
  template <std::size_t N>
  std::uint32_t probe(std::span<const NodeId, N> key, std::uint64_t hash,
                      std::size_t& place) const {
    for (std::uint32_t slot = 0; (slot = load(place)) != 0; place = after(place)) {
      const std::uint32_t number = slot & number_mask_;
      if (matches(slot, hash) && std::equal(key.begin(), key.end(), at(number))) return number;
    }
    return 0;
  }

  Cursor claim_block();
  void index(std::uint32_t begin, std::uint32_t end);

  std::size_t key_size_;
  std::size_t record_size_;
  std::uint32_t reserved_;
  std::size_t capacity_ = 0;
  std::uint32_t number_mask_ = 0;
  Buffer<NodeId> records_;
  Buffer<std::uint32_t> slots_;
  alignas(64) std::atomic<std::size_t> claimed_;  // Written often, so on a cache line of its own.
};

}  // namespace posdb::diagram
