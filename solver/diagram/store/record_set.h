#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <span>

#include "formats/table/layout.h"
#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

/// A lock-free set of records, numbered as they arrive. A record is a fixed number of ids, of which
/// the first few are its key; the first id is never NodeId::None.
///
/// An id takes 32 bits. If a job outgrows those, a second array gives each id a high byte.
///
/// The index is an open-addressed array of slots. A slot holds a record's number and, in the bits
/// that the number leaves free, part of its hash, so that a probe seldom reads a wrong record. It
/// too has 32 bits while they are enough, and then 64.
///
/// Const members and `intern` are thread-safe. The rest need the set to themselves.
class RecordSet {
 public:
  using Word = std::uint32_t;
  /// The records that 32-bit ids can name.
  static constexpr std::uint64_t kShortIds = std::uint64_t{1} << (32 - kFlagBits);

  struct Shape {
    std::size_t key_ids;
    std::size_t ids;
    std::size_t reserved = 1;  ///< Numbers below this are never handed out.
    /// Added to the others. Tests give a multiple of 2^29, and so have large ids in little memory.
    std::uint64_t base = 0;
  };

  /// The block of rows that one thread is filling.
  struct Cursor {
    std::size_t next = 0;
    std::size_t end = 0;
    std::size_t seals = 0;
  };

  RecordSet(MemoryBudget& budget, Shape shape);

  template <std::size_t N>
  static std::uint64_t hash(std::span<const NodeId, N> key) {
    return hash(key.size(), [&](std::size_t i) { return key[i]; });
  }

  /// The records as they lie now. It is a value, so that a loop can keep it in registers.
  struct View {
    const Word* low;
    const std::uint8_t* high;
    std::uint64_t row_mask;

    NodeId id(std::size_t at) const {
      if (high != nullptr) [[unlikely]]
        return NodeId{low[at] | std::uint64_t{high[at]} << 32};
      return NodeId{low[at]};
    }
  };
  View view() const { return {low_.data(), high_.data(), row_mask_}; }

  /// Where a record starts, for `id`.
  std::size_t start(std::uint64_t number) const { return (number & row_mask_) * shape_.ids; }
  NodeId id(std::size_t at) const { return view().id(at); }

  /// A look-up misses the cache twice. `aim` and then `follow`, called in turn on a batch, hide
  /// both misses.
  struct Lookup {
    std::uint64_t hash;
    std::size_t place;
    std::size_t places;  ///< In the index that `place` is of.
  };
  Lookup locate(std::uint64_t hash) const { return {hash, home(hash), places_}; }
  void aim(const Lookup& lookup) const {
    prefetch(slot_of(lookup));
    prefetch(line_after(lookup));
  }
  /// Returns whether there may be such a record.
  bool follow(Lookup& lookup) const {
    return 0 != probe(lookup, [&](std::size_t at) {
             prefetch(&low_[at]);
             prefetch(&low_[at + shape_.ids - 1]);
             return true;
           });
  }
  /// In place of `aim` where the record is likely to be added, or after `follow` found none.
  void aim_to_add(const Lookup& lookup) const {
    prefetch_to_write(slot_of(lookup));
    prefetch(line_after(lookup));
  }

  /// The number of the record with this key, or 0.
  template <std::size_t N>
  std::uint64_t find(std::span<const NodeId, N> key, Lookup& lookup) const {
    return probe(lookup, [&](std::size_t at) { return has_key(at, key); });
  }

  /// The same; but if there is none, it adds `record`, which starts with `key`. Returns 0 only if
  /// the set is full.
  template <std::size_t N>
  std::uint64_t intern(std::span<const NodeId, N> key, Lookup lookup,
                       std::span<const NodeId> record, Cursor& cursor) {
    while (true) {
      if (const std::uint64_t found = find(key, lookup)) return found;
      if ((cursor.next == cursor.end || cursor.seals != seals_) && !claim_block(cursor)) return 0;
      for (std::size_t i = 0; i < record.size(); ++i) put(start(cursor.next) + i, record[i]);
      if (publish(lookup.place, lookup.hash, shape_.base + cursor.next))
        return shape_.base + cursor.next++;
      put(start(cursor.next), NodeId::None);  // Another thread took the slot, perhaps for this key.
    }
  }

  const Shape& shape() const { return shape_; }
  /// One past the highest row handed out. Lower ones may be unused.
  std::size_t size() const { return std::min<std::size_t>(claimed_, capacity_); }
  std::size_t capacity() const { return capacity_; }
  bool used(std::size_t row) const { return id(start(row)) != NodeId::None; }
  bool has(std::uint64_t number) const {
    return number < shape_.reserved || (number >= shape_.base && number - shape_.base < size());
  }
  bool full() const { return claimed_ > capacity_; }
  bool nearly_full() const { return claimed_ > capacity_ - capacity_ / 32; }
  bool has_long_ids() const { return high_.data() != nullptr; }
  std::size_t bytes_per_record() const {
    return (sizeof(Word) + (has_long_ids() ? 1 : 0)) * shape_.ids + index_bytes_per_record();
  }
  /// That capacity, or the more that an index on the same pages would serve.
  std::size_t filling_pages(std::size_t capacity) const {
    const std::size_t bytes = MemoryBudget::mapped_size(capacity * index_bytes_per_record());
    return std::max(capacity, bytes / index_bytes_per_record() - 1);
  }

  void put(std::size_t at, NodeId id) {
    low_[at] = static_cast<Word>(bits(id));
    if (has_long_ids()) [[unlikely]]
      high_[at] = static_cast<std::uint8_t>(bits(id) >> 32);
  }
  /// Makes room for so many rows, and indexes them afresh. Numbers stay as they are.
  void reserve(std::size_t capacity, const ForEach& for_each);
  void allow_long_ids() { high_.resize(low_.size()); }
  /// Voids the cursors, so that the rows handed out so far never change.
  void seal() { ++seals_; }

  /// For saving rows, and for filling them in: the low words of their ids, or the high bytes.
  std::span<std::uint8_t> bytes(std::size_t first, std::size_t count, bool high) const;
  /// Makes it a set of `count` rows, to be filled in before `reserve`.
  void make_blank(std::size_t count);

  /// Frees the index. The records can still be read.
  void drop_index() { slots_.resize(0); }
  /// Forgets every record.
  void clear();

 private:
  template <class IdAt>
  static std::uint64_t hash(std::size_t ids, IdAt id_at) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < ids; ++i)
      hash = std::rotl(hash, 23) + bits(id_at(i)) * kGoldenRatio;
    return scramble(hash);
  }
  std::size_t index_bytes_per_record() const { return 5 << wide_; }
  std::size_t home(std::uint64_t hash) const { return __uint128_t{hash} * places_ >> 64; }
  const Word* slot_of(const Lookup& lookup) const {
    return slots_.data() + (lookup.place << wide_);
  }
  /// The index is up to four fifths full, so a probe often runs on into the next cache line.
  const Word* line_after(const Lookup& lookup) const {
    return slots_.data() + std::min((lookup.place << wide_) + 64 / sizeof(Word), slots_.size());
  }
  std::size_t after(std::size_t place) const { return place + 1 == places_ ? 0 : place + 1; }
  std::uint64_t tag(std::uint64_t hash) const { return hash << 32 * wide_ & tag_mask_; }

  template <std::size_t N>
  bool has_key(std::size_t at, std::span<const NodeId, N> key) const {
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < key.size(); ++i) differences |= bits(id(at + i)) ^ bits(key[i]);
    return differences == 0;
  }

  template <class Slot>
  std::atomic_ref<Slot> slot(std::size_t place) const {
    return std::atomic_ref(reinterpret_cast<Slot*>(slots_.data())[place]);
  }
  std::uint64_t load(std::size_t place) const {
    if (wide_ != 0) [[unlikely]]
      return slot<std::uint64_t>(place).load(std::memory_order_acquire);
    return slot<Word>(place).load(std::memory_order_acquire);
  }
  bool publish(std::size_t place, std::uint64_t hash, std::uint64_t number) {
    const auto claim = [&]<class Slot>(Slot vacant) {
      return slot<Slot>(place).compare_exchange_strong(
          vacant, static_cast<Slot>(tag(hash) | number), std::memory_order_release,
          std::memory_order_relaxed);
    };
    return wide_ != 0 ? claim(std::uint64_t{0}) : claim(Word{0});
  }

  /// Moves on to the slot of a record that `matches`, or to a vacant one and then returns 0.
  template <class Matches>
  std::uint64_t probe(Lookup& lookup, Matches matches) const {
    if (lookup.places != places_) [[unlikely]]
      lookup = locate(lookup.hash);
    const std::uint64_t mask = tag_mask_;
    const std::uint64_t own = tag(lookup.hash);
    std::size_t place = lookup.place;
    std::uint64_t held = 0;
    while ((held = load(place)) != 0 && (((held ^ own) & mask) != 0 || !matches(start(held ^ own))))
      place = after(place);
    lookup.place = place;
    return held & ~mask;
  }

  bool claim_block(Cursor& cursor);
  void resize(std::size_t capacity, const ForEach& for_each = in_turn);
  void index(std::size_t begin, std::size_t end);

  Shape shape_;
  std::uint64_t row_mask_;
  std::size_t capacity_ = 0;
  std::size_t places_ = 0;
  std::size_t seals_ = 0;
  std::uint64_t tag_mask_ = 0;
  int wide_ = 0;  ///< 1 if a slot is two words.
  Buffer<Word> low_;
  Buffer<std::uint8_t> high_;
  Buffer<Word> slots_;
  alignas(64) std::atomic<std::size_t> claimed_;  // Written often, so on a cache line of its own.
};

}  // namespace posdb::diagram
