#pragma once

#include <array>
#include <span>

#include "formats/table/layout.h"
#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"

namespace posdb::diagram {

/// Remembers one level's maxima by their operands. It may forget, but is never wrong. Wait-free,
/// but for changes of size.
///
/// The set that an entry stands in tells the low bits of the lower id, and operands need no
/// symmetric flag. What is left of them is the entry's *key*. An entry fits in a word, which no
/// race can tear:
///
///     | high bits of the lower id | higher id | result |
///
/// Most often the result is one of the operands, because that one is the higher everywhere. Such a
/// *comparison* takes half a word: the key, with its last bit flipped if the result is the lower
/// id. Mirroring both operands reverses a comparison, and it too flips that bit alone. So one entry
/// serves both.
///
/// A set has two entries and four comparisons. Many are never asked for again, so a new one is on
/// probation in the last place of its kind, and moves to the first when it is found there.
///
/// With ids too long for this, a set has one entry, with a lock, and two comparisons.
class OperationCache {
 public:
  using Set = std::array<std::uint64_t, 4>;

  /// Where some operands belong, and how they are known there. No key is 0.
  struct Place {
    std::uint64_t set;
    std::uint64_t key;

    bool operator==(const Place&) const = default;
  };

  /// How operands are placed at one size. It is a value, so that a loop can keep it in registers.
  struct Shape {
    std::uint64_t set_bits;
    std::uint64_t id_bits;

    /// The higher id is no constant.
    Place place(NodeId a, NodeId b) const {
      const auto [low, high] = in_order(a, b);
      return place((bits(low) ^ (bits(high) & kMirrored)) / kMirrored, bits(high) / kMirrored);
    }
    /// The place of what had one in another shape.
    Place moved(Place from, Shape before) const {
      const std::uint64_t rest = from.key >> (before.id_bits - 1);
      const std::uint64_t high = from.key - (rest << (before.id_bits - 1));
      return place(rest << before.set_bits | before.set_for(from.set, high), high);
    }

    bool operator==(const Shape&) const = default;

   private:
    Place place(std::uint64_t low, std::uint64_t high) const {
      return {set_for(low, high), low >> set_bits << (id_bits - 1) | high};
    }
    /// Given the set in place of `low`, it gives the bits of `low` that the set tells.
    std::uint64_t set_for(std::uint64_t low, std::uint64_t high) const {
      constexpr std::uint64_t kFactor = kGoldenRatio >> 32 | 1;
      const std::uint64_t product = (high / 2 & UINT32_MAX) * kFactor;  // Vectors multiply no more.
      return (low ^ product >> 8 ^ product >> 32) & ((std::uint64_t{1} << set_bits) - 1);
    }
  };

  /// The places of a batch.
  struct Places {
    std::span<std::uint64_t> sets;
    std::span<std::uint64_t> keys;

    Place operator[](std::size_t i) const { return {sets[i], keys[i]}; }
  };

  explicit OperationCache(MemoryBudget& budget) : sets_(budget, 0) { reset(0); }

  /// Places are good until this changes.
  Shape shape() const { return shape_; }
  std::size_t bytes() const { return sets_.bytes(); }
  std::size_t sets() const { return sets_.size(); }

  /// Sets the results that it knows, which must have been NodeId::None. It passes over the key 0.
  void recall(const Operands& operands, Places places, std::span<NodeId> results);
  void remember(const Operands& operands, std::span<const Place> places,
                std::span<const NodeId> results);

  /// Makes it serve every record number below `end`.
  void admit(std::uint64_t end, const ForEach& for_each);
  /// Keeps the entries, unless their ids are long.
  void double_size(const ForEach& for_each);
  /// Keeps the better half of them. Returns false if it is as small as its numbers allow.
  bool halve(const ForEach& for_each);

 private:
  Shape shape_with(std::uint64_t set_bits) const;
  void reset(std::uint64_t set_bits);

  Buffer<Set> sets_;
  Shape shape_{};
  std::uint64_t end_ = 0;
};

}  // namespace posdb::diagram
