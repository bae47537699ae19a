#include "solver/diagram/store/first_met.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

#include "posdb/error.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

constexpr std::size_t kBlock = 1 << 13;
constexpr std::size_t kAhead = 16;

std::uint64_t key_of(Scores scores) { return canonical(scores).key(); }
std::uint64_t key_of(Operands operands) { return operands.key(); }
std::uint64_t key_of(std::uint64_t word) { return word; }

/// A lock-free hash set that learns where in a list each item first stands.
template <class Item>
class FirstPlaces {
 public:
  FirstPlaces(std::span<const Item> list, MemoryBudget& budget)
      : list_(list), slots_(budget, list.size() + list.size() / 2 + 1) {}

  void prefetch_slot(std::size_t item) const { posdb::prefetch(&slots_[home(item)]); }
  void prefetch_rival(std::size_t item) const {
    const std::uint32_t held = std::atomic_ref(slots_[home(item)]).load(std::memory_order_relaxed);
    posdb::prefetch(list_.data() + std::max(held, 1U) - 1);
  }

  /// Enters an item, and returns the slot that it shares with its equals.
  std::uint32_t enter(std::size_t item) {
    const auto mine = static_cast<std::uint32_t>(item + 1);
    for (std::size_t place = home(item);; place = place + 1 == slots_.size() ? 0 : place + 1) {
      const std::atomic_ref slot(slots_[place]);
      std::uint32_t held = slot.load(std::memory_order_relaxed);
      if (held == 0 && slot.compare_exchange_strong(held, mine, std::memory_order_relaxed)) {
        return static_cast<std::uint32_t>(place);
      }
      if (key(held - 1) != key(item)) continue;
      while (mine < held && !slot.compare_exchange_weak(held, mine, std::memory_order_relaxed)) {
      }
      return static_cast<std::uint32_t>(place);
    }
  }

  /// Once all items are in.
  std::uint32_t first(std::uint32_t slot) const { return slots_[slot] - 1; }

 private:
  std::uint64_t key(std::size_t item) const { return key_of(list_[item]); }
  std::size_t home(std::size_t item) const {
    return (scramble(key(item)) >> 32) * slots_.size() >> 32;
  }

  std::span<const Item> list_;
  Buffer<std::uint32_t> slots_;  ///< An item's place plus 1, or 0.
};

template <class Item>
Numbering<Item> number_as_first_met(std::span<Item> list, MemoryBudget& budget) {
  if (list.size() >= std::size_t{1} << 31) {
    throw OutOfMemory("a level of the diagram has 2^31 edges, which is the engine's limit");
  }
  const std::size_t blocks = (list.size() + kBlock - 1) / kBlock;
  const auto each_block = [&](auto body) {
    parallel_each(blocks, [&](std::size_t block) {
      body(block, block * kBlock, std::min(list.size(), (block + 1) * kBlock));
    });
  };

  const Buffer<std::uint32_t> firsts(budget, list.size());
  std::vector<std::uint32_t> new_before(blocks + 1);
  {
    FirstPlaces<Item> places(list, budget);
    each_block([&](std::size_t /*block*/, std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        if (i + 2 * kAhead < end) places.prefetch_slot(i + 2 * kAhead);
        if (i + kAhead < end) places.prefetch_rival(i + kAhead);
        firsts[i] = places.enter(i);
      }
    });
    each_block([&](std::size_t block, std::size_t begin, std::size_t end) {
      std::uint32_t count = 0;
      for (std::size_t i = begin; i < end; ++i) {
        firsts[i] = places.first(firsts[i]);
        count += static_cast<std::uint32_t>(firsts[i] == i);
      }
      new_before[block + 1] = count;
    });
  }
  std::partial_sum(new_before.begin(), new_before.end(), new_before.begin());

  Numbering<Item> numbering{{budget, new_before.back()}, {budget, list.size()}};
  each_block([&](std::size_t block, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin, next = new_before[block]; i < end; ++i) {
      if (firsts[i] != i) continue;
      numbering.references[i] = static_cast<std::uint32_t>(2 * next);
      numbering.distinct[next++] = list[i];
    }
  });
  each_block([&](std::size_t /*block*/, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (firsts[i] == i) continue;
      const auto is_mirror = static_cast<std::uint32_t>(list[i] != list[firsts[i]]);
      numbering.references[i] = numbering.references[firsts[i]] + is_mirror;
    }
  });
  return numbering;
}

template Numbering<Scores> number_as_first_met(std::span<Scores>, MemoryBudget&);
template Numbering<Operands> number_as_first_met(std::span<Operands>, MemoryBudget&);
template Numbering<std::uint64_t> number_as_first_met(std::span<std::uint64_t>, MemoryBudget&);

}  // namespace posdb::diagram
