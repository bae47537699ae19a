#include "solver/diagram/store/forest.h"

#include <cassert>

namespace posdb::diagram {

Forest::Forest(const Game& game, SiteOrder order, bool counts_moves, std::uint64_t base,
               MemoryBudget& budget)
    : order_(std::move(order)),
      levels_(levels_of(game, order_)),
      scoring_(game, levels_, counts_moves),
      moves_mirror_(game.kind() == SiteKind::Cell ||
                    game.rules().placements(Side::Left) == game.rules().placements(Side::Right)) {
  const std::size_t constants = scoring_.top + 1;
  for (const Level& level : levels_) {
    RecordSet& set =
        sets_.emplace_back(budget, RecordSet::Shape{level.states, level.states, constants, base});
    // A constant is its own child. Heaps go without these rows, which could be very many.
    for (std::size_t at = 0; level.kind == SiteKind::Cell && at < constants * level.states; ++at)
      set.put(at, constant(static_cast<Score>(at / level.states)));
  }
}

bool Forest::has(std::size_t level, NodeId id) const {
  return level < sets_.size() ? sets_[level].has(record(id))
                              : std::cmp_less_equal(record(id), scoring_.top);
}

void Forest::split(std::size_t level, std::span<NodeId> ids, std::size_t count) const {
  assert(ids.size() >= count * levels_[level].states);
  with_nodes(level, [&](const auto nodes) {
    prefetching(
        count, [&](std::size_t i) { nodes.prefetch(ids[i]); },
        [&](std::size_t i) {
          nodes.for_each_child(
              ids[i], [&](std::size_t state, NodeId child) { ids[state * count + i] = child; });
        });
  });
}

}  // namespace posdb::diagram
