#pragma once

#include <span>

#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"

namespace posdb::diagram {

/// A list, told as its distinct members. Scores and their mirror count as one.
template <class Item>
struct Numbering {
  /// Each item that is new, in the order of the list.
  Buffer<Item> distinct;
  /// For each item of the list, 2 * its place in `distinct`, plus 1 if it is that one's mirror.
  Buffer<std::uint32_t> references;

  /// Item i, or what became of it if `distinct` has been rewritten.
  Item operator[](std::size_t i) const {
    const Item item = distinct[references[i] / 2];
    if constexpr (std::is_same_v<Item, Scores>) {
      if (references[i] % 2 != 0) return mirror(item);
    }
    return item;
  }
};

/// Numbers Scores, Operands or words as they are first met. Uses all threads, and gives the same
/// answer with any number of them, whatever the ids are.
template <class Item>
Numbering<Item> number_as_first_met(std::span<Item> list, MemoryBudget& budget);

}  // namespace posdb::diagram
