#include "solver/diagram/store/operations.h"

#include <algorithm>
#include <cassert>

#include "solver/diagram/store/distinct.h"
#include "solver/runtime/parallel.h"
#include "solver/runtime/vectorised.h"

namespace posdb::diagram {

namespace {

// The loops here filter without branching: they write every item and count only those they keep.

/// Enough to keep the memory system busy, and few enough for a level to stay in the cache.
constexpr std::size_t kBatch = 1024;

/// Where a result is still NodeId::None.
std::span<const std::uint32_t> unanswered(Scratch::Frame& frame, std::span<const NodeId> results) {
  const auto askers = frame.take<std::uint32_t>(results.size());
  std::size_t count = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < results.size(); ++i) {
    askers[count] = static_cast<std::uint32_t>(i);
    count += static_cast<std::size_t>(results[i] == NodeId::None);
  }
  return askers.first(count);
}

/// Turns a node into whichever of itself and its mirror is stored, and returns its id's flags.
template <class Nodes>
std::uint64_t orient(const Nodes nodes, NodeId* node) {
  const auto mirrored = [&](std::size_t state) { return mirror(node[nodes.turned(state)]); };
  std::size_t state = 0;
  while (state < nodes.width() && node[state] == mirrored(state)) ++state;
  if (state == nodes.width()) return kSymmetric;
  const std::uint64_t flag = kMirrored * static_cast<std::uint64_t>(mirrored(state) < node[state]);
  if constexpr (Nodes::kPartisan) {
    std::array<NodeId, Nodes::kExtent> turned;
    for (state = 0; state < nodes.width(); ++state)
      turned[state] = NodeId{bits(node[state]) ^
                             ((bits(node[state]) ^ bits(mirrored(state))) & -(flag / kMirrored))};
#pragma GCC unroll 9
    for (state = 0; state < Nodes::kExtent; ++state) node[state] = turned[state];
  } else {
    for (state = 0; state < nodes.width(); ++state) node[state] = mirror_if(flag, node[state]);
  }
  return flag;
}

/// results[i] is the diagram whose children are row i of `rows`, which is overwritten.
template <class Nodes>
void make(Worker& worker, const Nodes nodes, std::size_t level, std::span<NodeId> rows,
          std::span<NodeId> results) {
  const std::size_t width = nodes.width();
  const auto node = [&](std::size_t i) {
    return std::span<const NodeId, Nodes::kExtent>(&rows[i * width], width);
  };
  Scratch::Frame frame(worker.scratch());
  const RecordSet& set = worker.forest().set(level);
  const auto lookups = frame.take<RecordSet::Lookup>(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i] = NodeId{orient(nodes, &rows[i * width])};
    lookups[i] = set.locate(RecordSet::hash(node(i)));
  }
  prefetching(
      results.size(), [&](std::size_t i) { set.aim(lookups[i]); },
      [&](std::size_t i) {
        if (!set.follow(lookups[i])) set.aim_to_add(lookups[i]);
      },
      [&](std::size_t i) {
        const std::uint64_t flags = bits(results[i]);
        const NodeId head = node(i)[0];
        results[i] = nodes.is_constant(head) &&
                             std::ranges::all_of(node(i), [&](NodeId id) { return id == head; })
                         ? mirror_if(flags & kMirrored, head)
                         : node_id(worker.intern(level, node(i), lookups[i], node(i)), flags);
      });
}

/// The maximum of two nodes is the node of their children's maxima.
template <class Nodes>
void maximum_by_parts(Worker& worker, const Nodes nodes, std::size_t level,
                      const Operands& operands, std::span<NodeId> results) {
  const std::size_t width = nodes.width();
  const std::size_t count = operands.size();
  Scratch::Frame frame(worker.scratch());
  const auto firsts = frame.take<NodeId>(count * width);
  const auto seconds = frame.take<NodeId>(count * width);
  const auto maxima = frame.take<NodeId>(count * width);
  prefetching(
      count,
      [=](std::size_t i) {
        nodes.prefetch(operands.firsts[i]);
        nodes.prefetch(operands.seconds[i]);
      },
      [=](std::size_t i) {
        nodes.for_each_child(operands.firsts[i], [=](std::size_t state, NodeId child) {
          firsts[state * count + i] = child;
        });
        nodes.for_each_child(operands.seconds[i], [=](std::size_t state, NodeId child) {
          seconds[state * count + i] = child;
        });
      });
  maximum(worker, level + 1, {firsts, seconds}, maxima);

  // Most often one operand is the higher everywhere, and there is no node to look up.
  vectorised([=] {
    POSDB_INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) {
      std::uint64_t not_first = 0;
      std::uint64_t not_second = 0;
      for (std::size_t state = 0; state < nodes.width(); ++state) {
        not_first |= bits(maxima[state * count + i]) ^ bits(firsts[state * count + i]);
        not_second |= bits(maxima[state * count + i]) ^ bits(seconds[state * count + i]);
      }
      results[i] = NodeId{only_if(not_first == 0, bits(operands.firsts[i])) |
                          only_if(not_second == 0, bits(operands.seconds[i]))};
    }
  });
  const auto askers = unanswered(frame, results);
  if (askers.empty()) return;
  const auto rows = firsts.first(askers.size() * width);
  const auto made = seconds.first(askers.size());
  for (std::size_t i = 0; i < askers.size(); ++i) {
    for (std::size_t state = 0; state < width; ++state)
      rows[i * width + state] = maxima[state * count + askers[i]];
  }
  make(worker, nodes, level, rows, made);
  for (std::size_t i = 0; i < askers.size(); ++i) results[askers[i]] = made[i];
}

void maximum_of_new(Worker& worker, std::size_t level, const Operands& operands,
                    std::span<NodeId> results) {
  const auto work = [&](Worker& own, std::size_t begin, std::size_t end) {
    own.poll();
    own.forest().with_nodes(level, [&](const auto nodes) {
      maximum_by_parts(own, nodes, level, operands.slice(begin, end),
                       results.subspan(begin, end - begin));
    });
  };
  constexpr std::size_t kEnoughToShare = 128;
  constexpr std::size_t kEnoughEach = 16;
  const std::size_t count = operands.size();
  if (!worker.leads()) return worker.share(count, kEnoughToShare / 2, count, work);
  const std::size_t threads = thread_count();
  // One slow maximum would hold up many threads. A level down they are more, and lighter.
  if (count < std::max(kEnoughToShare, kEnoughEach * threads)) return work(worker, 0, count);
  const std::size_t slices = std::clamp<std::size_t>(threads / 4, 8, 32) * threads;
  const std::size_t most = 3 * kBatch / worker.forest().levels()[level].states + 1;
  worker.share(count, count / slices + 1, most, work);
}

/// The maximum if it is plain from the ids: of equals, of constants, and with the highest or the
/// lowest constant. Otherwise NodeId::None.
NodeId at_a_glance(NodeId a, NodeId b, NodeId top) {
  const auto [low, high] = in_order(a, b);
  const bool constants = in_order(high, mirror(top)).first == high;
  const std::uint64_t low_wins =
      only_if(low == top, 1) | (only_if(constants, bits(high)) & kMirrored);
  const std::uint64_t plain =
      only_if(constants, 1) | only_if(low == high, 1) | only_if(record(low) == record(top), 1);
  return NodeId{only_if(plain != 0, bits(low_wins != 0 ? low : high))};
}

/// Answers at a glance, or from the cache, and passes on one of each of the others.
void maximum_of_batch(Worker& worker, std::size_t level, const Operands& operands,
                      std::span<NodeId> results) {
  const NodeId top = constant(worker.forest().scoring().top);
  OperationCache& cache = worker.storage().cache(level);
  const OperationCache::Shape shape = cache.shape();
  Scratch::Frame frame(worker.scratch());
  const OperationCache::Places places{frame.take<std::uint64_t>(operands.size()),
                                      frame.take<std::uint64_t>(operands.size())};
  vectorised([=] {
    POSDB_INDEPENDENT
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const NodeId plain = at_a_glance(operands.firsts[i], operands.seconds[i], top);
      const auto [set, key] = shape.place(operands.firsts[i], operands.seconds[i]);
      results[i] = plain;
      places.sets[i] = only_if(plain == NodeId::None, set);
      places.keys[i] = only_if(plain == NodeId::None, key);
    }
  });
  cache.recall(operands, places, results);
  const auto askers = unanswered(frame, results);
  if (askers.empty()) return;

  Distinct distinct(frame, askers.size());
  const auto numbers = frame.take<std::uint32_t>(askers.size());
  const auto firsts = frame.take<NodeId>(askers.size());
  const auto seconds = frame.take<NodeId>(askers.size());
  const auto vacancies = frame.take<OperationCache::Place>(askers.size());
  for (std::size_t i = 0; i < askers.size(); ++i) {
    numbers[i] = distinct.number(places.sets[askers[i]], places[askers[i]], vacancies);
    firsts[numbers[i]] = operands.firsts[askers[i]];
    seconds[numbers[i]] = operands.seconds[askers[i]];
  }
  const Operands fresh = Operands{firsts, seconds}.slice(0, distinct.count());
  const auto answers = frame.take<NodeId>(fresh.size());
  maximum_of_new(worker, level, fresh, answers);
  for (std::size_t i = 0; i < askers.size(); ++i) results[askers[i]] = answers[numbers[i]];
  if (cache.shape() == shape && worker.should_cache(level))
    cache.remember(fresh, vacancies, answers);
  worker.count_misses(level, answers.size());
}

}  // namespace

void join(Worker& worker, std::size_t level, std::span<NodeId> ids, std::size_t count) {
  assert(ids.size() >= count * worker.forest().levels()[level].states);
  worker.forest().with_nodes(level, [&](const auto nodes) {
    const std::size_t width = nodes.width();
    const auto work = [&](Worker& own, std::size_t begin, std::size_t end) {
      own.poll();
      Scratch::Frame frame(own.scratch());
      const auto rows = frame.take<NodeId>((end - begin) * width);
      for (std::size_t i = begin; i < end; ++i) {
        for (std::size_t state = 0; state < width; ++state)
          rows[(i - begin) * width + state] = ids[state * count + i];
      }
      make(own, nodes, level, rows, ids.subspan(begin, end - begin));
    };
    const std::size_t most = 3 * kBatch / width + 1;
    count <= most ? work(worker, 0, count) : worker.share(count, most / 4 + 1, most, work);
  });
}

void read_after(Worker& worker, std::size_t level, const Level::Placement& move, NodeId outside,
                std::span<NodeId> ids) {
  if (level > move.further.back()) return;
  worker.poll();
  Scratch::Frame frame(worker.scratch());
  Distinct distinct(frame, ids.size());
  const auto places = frame.take<std::uint32_t>(ids.size());
  const auto unique = frame.take<Scores>(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    places[i] = distinct.number(scramble(bits(ids[i])) >> 32, Scores{ids[i], ids[i]}, unique);
  const std::size_t count = distinct.count();
  const auto children = frame.take<NodeId>(count * worker.forest().levels()[level].states);
  for (std::size_t i = 0; i < count; ++i) children[i] = unique[i].first;
  worker.forest().split(level, children, count);
  if (std::ranges::binary_search(move.further, level)) {
    std::ranges::copy(children.subspan(move.to * count, count), children.begin());
    std::ranges::fill(children.subspan(count), outside);
    read_after(worker, level + 1, move, outside, children.first(count));
  } else {
    read_after(worker, level + 1, move, outside, children);
  }
  join(worker, level, children, count);
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = children[places[i]];
}

void maximum(Worker& worker, std::size_t level, const Operands& operands,
             std::span<NodeId> results) {
  if (level == worker.forest().levels().size()) {
    std::ranges::transform(operands.firsts, operands.seconds, results.begin(),
                           [](NodeId a, NodeId b) { return higher_constant(a, b); });
    return;
  }
  const std::size_t most = worker.leads() ? std::min(32, 4 * thread_count()) * kBatch : 2 * kBatch;
  for (std::size_t begin = 0, end = 0; begin < operands.size(); begin = end) {
    // A short batch has few misses to overlap, so the last takes in what is left over.
    end = operands.size() - begin < most + most / 2 ? operands.size() : begin + most;
    maximum_of_batch(worker, level, operands.slice(begin, end),
                     results.subspan(begin, end - begin));
  }
}

}  // namespace posdb::diagram
