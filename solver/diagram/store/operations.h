#pragma once

#include <span>

#include "solver/diagram/store/worker_pool.h"

namespace posdb::diagram {

// Operations on the diagrams of one level. Each takes a batch and goes down the forest a level at a
// time, so that the cache misses of the whole batch overlap; one by one they would be nearly all of
// the time.

/// Undoes Forest::split: makes ids[i] the node whose children are ids[state * count + i].
void join(Worker& worker, std::size_t level, std::span<NodeId> ids, std::size_t count);

/// Makes each diagram give a position the score that it gave to the position after a move, or
/// `outside` where the move's sites are not all empty. Its levels are all in `further`, and from
/// `level` on.
void read_after(Worker& worker, std::size_t level, const Level::Placement& move, NodeId outside,
                std::span<NodeId> ids);

/// results[i] has the higher score of the operands at i, position by position. A leader goes down
/// until the batch is wide, and then shares it out.
void maximum(Worker& worker, std::size_t level, const Operands& operands,
             std::span<NodeId> results);

}  // namespace posdb::diagram
