#include "solver/diagram/finish/first_met.h"

#include <atomic>
#include <numeric>
#include <vector>

#include "solver/runtime/parallel.h"
#include "solver/runtime/prefetch.h"

namespace posdb::diagram {

namespace {

constexpr std::size_t kBlock = 1 << 12;

Scores key_of(Scores scores) { return canonical(scores); }
Row key_of(const Row& row) { return row; }
std::uint64_t hash_of(Scores key) {
  return scramble(bits(key.first) * kGoldenRatio + bits(key.second));
}
std::uint64_t hash_of(const Row& key) {
  return scramble((key[0] * kGoldenRatio + key[1]) * kGoldenRatio + key[2]);
}

// A slot of a lock-free hash set:  | part of an item's hash: 24 | its least place so far, plus 1:
// 40 |
constexpr int kPlaceBits = 40;
constexpr std::uint64_t place_in(std::uint64_t slot) {
  return slot % (std::uint64_t{1} << kPlaceBits) - 1;
}

template <class Item>
std::size_t home(const Item& item, std::span<std::uint64_t> slots) {
  return __uint128_t{hash_of(key_of(item))} * slots.size() >> 64;
}

/// Enters item i, and returns the slot that it shares with its equals.
template <class Item>
std::size_t enter(std::span<const Item> list, std::size_t i, std::span<std::uint64_t> slots) {
  const std::uint64_t mine = hash_of(key_of(list[i])) << kPlaceBits | (i + 1);
  for (std::size_t at = home(list[i], slots);; at = at + 1 == slots.size() ? 0 : at + 1) {
    const std::atomic_ref slot(slots[at]);
    std::uint64_t held = slot.load(std::memory_order_relaxed);
    if (held == 0 && slot.compare_exchange_strong(held, mine, std::memory_order_relaxed)) return at;
    if ((held ^ mine) >> kPlaceBits != 0 || key_of(list[place_in(held)]) != key_of(list[i]))
      continue;
    while (mine < held && !slot.compare_exchange_weak(held, mine, std::memory_order_relaxed)) {
    }
    return at;
  }
}

void each_block(std::size_t size,
                const std::function<void(std::size_t begin, std::size_t end)>& body) {
  parallel_each((size + kBlock - 1) / kBlock, [&](std::size_t block) {
    body(block * kBlock, std::min(size, (block + 1) * kBlock));
  });
}

/// For each item, the place of the first that is equal to it.
template <class Item>
Buffer<std::uint64_t> first_places(std::span<const Item> list, MemoryBudget& budget) {
  Buffer<std::uint64_t> firsts(budget, list.size());
  Buffer<std::uint64_t> slots(budget, list.size() + list.size() / 8 + 1);
  firsts.populate(parallel_each);
  slots.populate(parallel_each);
  each_block(list.size(), [&](std::size_t begin, std::size_t end) {
    prefetching(
        end - begin,
        [&](std::size_t i) {
          prefetch_to_write(&slots[firsts[begin + i] = home(list[begin + i], slots.span())]);
        },
        [&](std::size_t i) {
          const std::uint64_t held =
              std::atomic_ref(slots[firsts[begin + i]]).load(std::memory_order_relaxed);
          prefetch(&list[held == 0 ? begin : place_in(held)]);
        },
        [&](std::size_t i) { firsts[begin + i] = enter(list, begin + i, slots.span()); });
  });
  each_block(list.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) firsts[i] = place_in(slots[firsts[i]]);
  });
  return firsts;
}

}  // namespace

template <class Item>
Numbering<Item> number_as_first_met(std::span<const Item> list, MemoryBudget& budget) {
  const Buffer<std::uint64_t> firsts = first_places(list, budget);
  std::vector<std::size_t> new_before(list.size() / kBlock + 2);
  each_block(list.size(), [&](std::size_t begin, std::size_t end) {
    std::size_t count = 0;
    for (std::size_t i = begin; i < end; ++i) count += static_cast<std::size_t>(firsts[i] == i);
    new_before[begin / kBlock + 1] = count;
  });
  std::partial_sum(new_before.begin(), new_before.end(), new_before.begin());

  Numbering<Item> numbering{{budget, new_before.back()}, {budget, list.size()}};
  numbering.distinct.populate(parallel_each);
  numbering.edges.populate(parallel_each);
  each_block(list.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin, next = new_before[begin / kBlock]; i < end; ++i) {
      if (firsts[i] != i) continue;
      numbering.edges[i] = 2 * next;
      numbering.distinct[next++] = list[i];
    }
  });
  each_block(list.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (firsts[i] != i)
        numbering.edges[i] =
            numbering.edges[firsts[i]] + static_cast<Edge>(list[i] != list[firsts[i]]);
    }
  });
  return numbering;
}

template Numbering<Scores> number_as_first_met(std::span<const Scores>, MemoryBudget&);
template Numbering<Row> number_as_first_met(std::span<const Row>, MemoryBudget&);

}  // namespace posdb::diagram
