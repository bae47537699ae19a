#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "generator/encoding/hashing.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/parallel.h"
#include "solver/search/proof/record.h"

namespace posdb::search {

/// What is known of a score, from -63 to 63, for the side to move.
struct Bounds {
  static constexpr int kMost = 63;

  /// Whether they tell if the score is above `bar`.
  bool settle(int bar) const { return lower > bar || upper <= bar; }
  /// The bound that does.
  int beside(int bar) const { return lower > bar ? lower : upper; }
  Bounds operator&(Bounds other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }

  int lower = -kMost;
  int upper = kMost;
};

/// Bounds by position, in a word each, so that threads share it without locks. A key is scrambled
/// in a way that can be undone. Its high bits choose a bucket and an entry holds all the rest, so
/// the table may forget but is never wrong.
///
///     | the key's low bits: 44 | log of the work: 6 | upper: 7 | lower: 7 |
class BoundsTable {
 public:
  /// Keys have up to so many bits.
  BoundsTable(int key_bits, MemoryBudget& budget)
      : key_bits_(std::max(key_bits, kMostBucketBits + 1)),
        low_bits_(std::min(key_bits_ - kFirstBucketBits, kEntryBits)),
        budget_(budget),
        buckets_(budget, std::size_t{1} << (key_bits_ - low_bits_)) {}

  std::size_t capacity() const { return buckets_.size() * kWays; }

  void prefetch(std::uint64_t key) const {
    __builtin_prefetch(&buckets_[scrambled(key) >> low_bits_]);
  }

  Bounds find(std::uint64_t key) const {
    key = scrambled(key);
    for (std::uint64_t& slot : buckets_[key >> low_bits_]) {
      if (const std::uint64_t entry = read(slot); holds(entry, key)) return bounds_of(entry);
    }
    return {};
  }

  /// It takes the place of the entry that took the least work.
  void store(std::uint64_t key, Bounds bounds, std::uint64_t work) {
    store_scrambled(scrambled(key), bounds, std::bit_width(work));
  }

  void save(std::uint64_t least_work, const TakeRecord& take) const {
    for (std::size_t i = 0; i < buckets_.size(); ++i) {
      for (const std::uint64_t entry : buckets_[i]) {
        if (std::uint64_t{1} << work_of(entry) > least_work)
          take(record_of(std::array<std::uint64_t, 2>{i << low_bits_ | entry >> 20, entry}));
      }
    }
  }

  void load(ByteView record) {
    // It grows early, so that hardly any record pushes out another.
    if (++loaded_ > capacity() / 16 && can_grow()) grow();
    const auto [key, entry] = from_record<std::array<std::uint64_t, 2>>(record);
    require(key >> low_bits_ < buckets_.size());
    store_scrambled(key, bounds_of(entry), work_of(entry));
  }

  /// It starts small, since touching all the memory that it may have would take longer than most
  /// searches.
  bool can_grow() const {
    return key_bits_ - low_bits_ < kMostBucketBits &&
           budget_.room() > buckets_.bytes() + std::min<std::size_t>(buckets_.bytes(), 4 << 20);
  }

  /// Doubles it. Nothing else may use it meanwhile.
  void grow() {
    std::size_t end = buckets_.size();
    buckets_.resize(2 * end);
    --low_bits_;
    // The upper half of what is left goes to places that have been left already.
    for (; end > 0; end /= 2) {
      parallel_ranges(end - end / 2, 1 << 16, [&](std::size_t from, std::size_t to) {
        for (std::size_t i = end / 2 + from; i < end / 2 + to; ++i) split(i);
      });
    }
  }

 private:
  static constexpr std::size_t kWays = 2;
  static constexpr int kEntryBits = 44;
  static constexpr int kFirstBucketBits = 12;
  static constexpr int kMostBucketBits = 28;
  using Bucket = std::array<std::uint64_t, kWays>;

  static std::uint64_t read(std::uint64_t& slot) {
    return std::atomic_ref(slot).load(std::memory_order_relaxed);
  }
  static std::uint64_t work_of(std::uint64_t entry) { return entry >> 14 & 63; }
  /// A vacant entry gives the widest bounds.
  static Bounds bounds_of(std::uint64_t entry) {
    return {static_cast<int>(entry & 127) - Bounds::kMost,
            Bounds::kMost - static_cast<int>(entry >> 7 & 127)};
  }

  void split(std::size_t bucket) {
    const Bucket entries = std::exchange(buckets_[bucket], {});
    for (std::size_t way = 0; way < kWays; ++way) {
      buckets_[2 * bucket + (entries[way] >> 20 >> low_bits_)][way] =
          low_part(entries[way] >> 20) << 20 | entries[way] % (1 << 20);
    }
  }

  void store_scrambled(std::uint64_t key, Bounds bounds, std::uint64_t log_of_work) {
    Bucket& bucket = buckets_[key >> low_bits_];
    const std::array entries = {read(bucket[0]), read(bucket[1])};
    const bool is_second = !holds(entries[0], key) &&
                           (holds(entries[1], key) || work_of(entries[1]) <= work_of(entries[0]));
    if (const std::uint64_t old = entries[is_second ? 1 : 0]; holds(old, key)) {
      bounds = bounds & bounds_of(old);
      log_of_work = std::max(log_of_work, work_of(old));
    }
    std::atomic_ref(bucket[is_second ? 1 : 0])
        .store(low_part(key) << 20 | log_of_work << 14 | (Bounds::kMost - bounds.upper) << 7 |
                   (Bounds::kMost + bounds.lower),
               std::memory_order_relaxed);
  }

  std::uint64_t scrambled(std::uint64_t key) const {
    const int spare = 64 - key_bits_;
    return key * (kGoldenRatio >> spare | 1) << spare >> spare;
  }
  std::uint64_t low_part(std::uint64_t key) const {
    return key & ((std::uint64_t{1} << low_bits_) - 1);
  }
  bool holds(std::uint64_t entry, std::uint64_t key) const { return entry >> 20 == low_part(key); }

  int key_bits_;
  int low_bits_;
  MemoryBudget& budget_;
  Buffer<Bucket> buckets_;
  std::size_t loaded_ = 0;
};

}  // namespace posdb::search
