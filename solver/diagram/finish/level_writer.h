#pragma once

#include <vector>

#include "formats/table/container.h"
#include "solver/diagram/store/storage.h"

namespace posdb::diagram {

/// How far a solution has been written. The file's nodes are the Scores that the root leads to,
/// numbered as they are first met; so it depends on the game alone, and not on the order in which
/// threads happened to make the forest.
struct Writing {
  std::size_t level = 0;  ///< Of the forest.
  Buffer<Scores> nodes;   ///< On that level.
  /// For each level of the file, up to and including that one, its nodes.
  std::vector<std::uint64_t> counts;
};

/// Appends one level's chunks, and moves on to the next. If it throws, `writing` is as it was.
void write_level(Writing& writing, Storage& storage, ContainerWriter& out);

/// After the last level: appends the leaves, and returns the diagram's description for the header.
Bytes write_leaves(const Writing& writing, const Forest& forest, ContainerWriter& out);

}  // namespace posdb::diagram
