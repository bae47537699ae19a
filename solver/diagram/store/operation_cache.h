#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

/// Remembers recent results by their operands. It may forget, but is never wrong. Wait-free, but
/// for `resize`. Results are reused across a whole solve, so the more it holds, the fewer the
/// steps.
///
/// An entry is one word, which no race can tear. It has room for three ids because the set it
/// stands in tells the low bits of the first, and because operands need no symmetric flag:
///
///     | high bits of the first operand | second operand | result |
///
/// So the size of the cache bounds the ids: see `max_records`.
class OperationCache {
 public:
  static constexpr int kMinSetBits = 10;
  static constexpr std::size_t kWays = 4;

  /// A cache of 2^set_bits sets serves only records below this.
  static constexpr std::size_t max_records(int set_bits) {
    return std::size_t{1} << (Layout(set_bits).id_bits - kFlagBits);
  }

  explicit OperationCache(MemoryBudget& budget) : sets_(budget, std::size_t{1} << kMinSetBits) {}

  std::size_t bytes() const { return sets_.bytes(); }
  int set_bits() const { return layout_.set_bits; }

  /// Keeps the entries. Uses all threads.
  void double_size();
  /// Forgets the entries.
  void reset(int set_bits);
  void release() { sets_.resize(0); }

  void prefetch(Operands operands) const { posdb::prefetch(&sets_[layout_.set(operands)]); }

  /// NodeId::None on a miss.
  NodeId find(Operands operands) const {
    const std::uint64_t tag = layout_.tag(operands);
    std::uint64_t nearest = UINT64_MAX;
    for (std::uint64_t& entry : sets_[layout_.set(operands)])
      nearest = std::min(nearest, load(entry) ^ tag);
    const std::uint32_t hit = -static_cast<std::uint32_t>(nearest >> layout_.id_bits == 0);
    return NodeId{static_cast<std::uint32_t>(nearest) & hit};
  }

  /// Pushes out the set's oldest entry.
  void store(Operands operands, NodeId result) {
    Set& set = sets_[layout_.set(operands)];
    std::uint64_t entry = layout_.tag(operands) | bits(result);
    for (std::uint64_t& way : set) {
      const std::uint64_t older = load(way);
      std::atomic_ref(way).store(std::exchange(entry, older), std::memory_order_release);
    }
  }

 private:
  using Set = std::array<std::uint64_t, kWays>;

  struct Layout {
    constexpr explicit Layout(int log_sets)
        : set_bits(log_sets),
          id_bits(std::min(32, (66 + log_sets) / 3)),
          set_mask((std::size_t{1} << log_sets) - 1) {}

    static std::uint64_t operand(NodeId id) { return bits(id) / kMirrored; }
    static std::uint64_t spread(std::uint64_t second) { return second * kGoldenRatio >> 32; }

    std::size_t set(Operands operands) const {
      return (operand(operands.first) ^ spread(operand(operands.second))) & set_mask;
    }
    /// Never 0, as an unused entry is.
    std::uint64_t tag(Operands operands) const {
      return (operand(operands.first) >> set_bits << (id_bits - 1) | operand(operands.second))
             << id_bits;
    }
    /// Undoes `set` and `tag`.
    Operands operands(std::size_t set, std::uint64_t entry) const;

    int set_bits;
    int id_bits;
    std::size_t set_mask;
  };

  static std::uint64_t load(std::uint64_t& entry) {
    return std::atomic_ref(entry).load(std::memory_order_acquire);
  }

  Layout layout_{kMinSetBits};
  Buffer<Set> sets_;
};

}  // namespace posdb::diagram
