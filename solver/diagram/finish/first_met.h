#pragma once

#include <array>
#include <span>

#include "formats/table/diagram_layout.h"
#include "solver/diagram/store/node_id.h"
#include "solver/runtime/buffer.h"

namespace posdb::diagram {

/// The edges of a node that has three.
using Row = std::array<Edge, 3>;

/// A list, told as its distinct members. Scores and their mirror count as one.
template <class Item>
struct Numbering {
  /// Each item that is new, in the order of the list.
  Buffer<Item> distinct;
  /// For each item of the list, an edge to its place in `distinct`.
  Buffer<Edge> edges;
};

/// Numbers Scores or Rows as they are first met. Uses all threads, and gives the same answer with
/// any number of them, whatever the ids are.
template <class Item>
Numbering<Item> number_as_first_met(std::span<const Item> list, MemoryBudget& budget);

}  // namespace posdb::diagram
