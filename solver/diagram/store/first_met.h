#pragma once

#include <span>

#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"

namespace posdb::diagram {

/// A list of pairs, told as its distinct members.
struct Numbering {
  /// Each pair that is new, in the order of the list.
  Buffer<Pair> distinct;
  /// For each item of the list, 2 * its place in `distinct`, plus 1 if it is that pair's mirror.
  Buffer<std::uint32_t> references;

  /// Item i, or what became of it if `distinct` has been rewritten.
  Pair operator[](std::size_t i) const {
    const Pair pair = distinct[references[i] / 2];
    return references[i] % 2 == 0 ? pair : mirror(pair);
  }
};

enum class Mirrors : std::uint8_t { Merged, Apart };

/// Numbers pairs as they are first met. Uses all threads, and gives the same answer with any number
/// of them, whatever the ids are.
Numbering number_as_first_met(std::span<const Pair> list, Mirrors mirrors, MemoryBudget& budget);

}  // namespace posdb::diagram
