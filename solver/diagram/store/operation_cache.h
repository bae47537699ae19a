#pragma once

#include <algorithm>
#include <array>
#include <atomic>

#include "formats/table/layout.h"
#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

/// Remembers one level's maxima by their operands. It may forget, but is never wrong. Wait-free,
/// but for changes of size.
///
/// An entry is one word, which no race can tear. It has room for three ids because the set it
/// stands in tells the low bits of the first, and because operands need no symmetric flag:
///
///     | high bits of the first operand | second operand | result |
///
/// Most entries are never asked for again, so a new one is on probation in the last way of its set,
/// and moves to the others when it is found there.
///
/// Ids that are too long for this get an entry of a whole set, with a lock.
class OperationCache {
  static constexpr std::size_t kWays = 4;
  using Set = std::array<std::uint64_t, kWays>;

 public:
  /// Where some operands belong, and how they are known there.
  struct Place {
    Set* set;
    std::uint64_t tag;

    bool operator==(const Place&) const = default;
  };

  struct Found {
    NodeId result;  ///< NodeId::None on a miss.
    bool on_probation;
  };

  /// The cache at one size. It is a value, so that a loop can keep it in registers.
  class View {
   public:
    View(Set* sets, int set_bits, bool has_long_ids)
        : sets_(sets),
          set_bits_(set_bits),
          id_bits_((66 + set_bits) / 3),
          has_long_ids_(has_long_ids),
          set_mask_((std::size_t{1} << set_bits) - 1),
          result_mask_((std::uint64_t{1} << id_bits_) - 1) {}

    /// The second operand is the higher id, and no constant; so a tag is never 0, as a vacant way
    /// is.
    Place place(Operands operands) const {
      const std::uint64_t first = bits(operands.first) / kMirrored;
      const std::uint64_t second = bits(operands.second) / kMirrored;
      Set* const set = sets_ + ((first ^ spread(second)) & set_mask_);
      if (has_long_ids_) [[unlikely]]
        return {set, first >> set_bits_ << kLongestOperand | second};
      return {set, (first >> set_bits_ << (id_bits_ - 1) | second) << id_bits_};
    }

    Found find(Place place) const {
      if (has_long_ids_) [[unlikely]]
        return {find_long(place), false};
      const auto way = [&](std::size_t i) { return load((*place.set)[i]) ^ place.tag; };
      const std::uint64_t newest = way(3);
      const std::uint64_t nearest = std::min(std::min(way(0), way(1)), std::min(way(2), newest));
      return {NodeId{nearest & -static_cast<std::uint64_t>(nearest <= result_mask_)},
              newest <= result_mask_};
    }

    /// Moves an entry to the front of its set, if it is still on probation.
    void promote(Place place) const {
      std::uint64_t entry = load(place.set->back());
      if ((entry ^ place.tag) > result_mask_) return;
      for (std::uint64_t& way : *place.set) save(way, std::exchange(entry, load(way)));
    }

    void store(Place place, NodeId result) const {
      if (has_long_ids_) [[unlikely]]
        return store_long(place, result);
      std::size_t way = 0;  // The first that is vacant, or else the last.
      for (std::size_t i = 0; i + 1 < kWays; ++i)
        way += static_cast<std::size_t>(load((*place.set)[i]) != 0);
      save((*place.set)[way], place.tag | bits(result));
    }

    bool operator==(const View&) const = default;

   private:
    friend OperationCache;
    static constexpr int kLongestOperand = 35;

    static std::uint64_t spread(std::uint64_t second) { return second * kGoldenRatio >> 28; }
    /// It serves the records below this.
    std::uint64_t end() const {
      return has_long_ids_ ? kMaxRecords : std::uint64_t{1} << (id_bits_ - kFlagBits);
    }
    /// Undoes `place`, for short ids.
    Operands operands(std::size_t set, std::uint64_t entry) const;

    Set* sets_;
    int set_bits_;
    int id_bits_;
    bool has_long_ids_;
    std::size_t set_mask_;
    std::uint64_t result_mask_;
  };

  explicit OperationCache(MemoryBudget& budget) : sets_(budget, 0) { reset(0); }

  /// It and its places are good until the cache changes its size.
  View view() const { return view_; }
  std::size_t bytes() const { return sets_.bytes(); }
  std::size_t entries() const { return kWays * sets_.size(); }

  /// Makes it serve every record number below `end`.
  void admit(std::uint64_t end, const ForEach& for_each);
  /// Keeps the entries.
  void double_size(const ForEach& for_each);
  /// Forgets the entries. Returns false if it is as small as its numbers allow.
  bool halve();

 private:
  static std::uint64_t load(std::uint64_t& way) {
    return std::atomic_ref(way).load(std::memory_order_acquire);
  }
  static void save(std::uint64_t& way, std::uint64_t entry) {
    std::atomic_ref(way).store(entry, std::memory_order_release);
  }
  static NodeId find_long(Place place);
  static void store_long(Place place, NodeId result);
  void reset(int set_bits);

  Buffer<Set> sets_;
  View view_{nullptr, 0, false};
  std::uint64_t end_ = 0;
};

}  // namespace posdb::diagram
