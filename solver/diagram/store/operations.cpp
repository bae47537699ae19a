#include "solver/diagram/store/operations.h"

#include <algorithm>
#include <cassert>

#include "solver/diagram/store/distinct.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

namespace {

// The loops here filter without branching: they write every item and count only those they keep.

/// Enough to keep the memory system busy, and few enough for a level to stay in the cache.
constexpr std::size_t kBatch = 1024;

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
    std::ranges::copy(turned, node);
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
      [&](std::size_t i) { set.follow(lookups[i]); },
      [&](std::size_t i) {
        const std::uint64_t flags = bits(results[i]);
        const NodeId head = node(i)[0];
        results[i] =
            nodes.is_constant(head) && std::ranges::count(node(i), head) == std::ssize(node(i))
                ? mirror_if(flags & kMirrored, head)
                : node_id(worker.intern(level, node(i), lookups[i], node(i)), flags);
      });
}

/// The maximum of two nodes is the node of their children's maxima.
template <class Nodes>
void maximum_by_parts(Worker& worker, const Nodes nodes, std::size_t level,
                      std::span<const Operands> operands, std::span<NodeId> results) {
  const std::size_t width = nodes.width();
  Scratch::Frame frame(worker.scratch());
  const auto parts = frame.take<Operands>(operands.size() * width);
  const auto maxima = frame.take<NodeId>(parts.size());
  prefetching(
      operands.size(),
      [&](std::size_t i) {
        nodes.prefetch(operands[i].first);
        nodes.prefetch(operands[i].second);
      },
      [&](std::size_t i) {
        Operands* const row = &parts[i * width];
        nodes.for_each_child(operands[i].first,
                             [&](std::size_t state, NodeId child) { row[state].first = child; });
        nodes.for_each_child(operands[i].second,
                             [&](std::size_t state, NodeId child) { row[state].second = child; });
      });
  maximum(worker, level + 1, parts, maxima);

  // Most often one operand is the higher everywhere, and there is no node to look up.
  const auto askers = frame.take<std::uint32_t>(operands.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    std::uint64_t not_first = 0;
    std::uint64_t not_second = 0;
    for (std::size_t state = 0; state < width; ++state) {
      const NodeId higher = maxima[i * width + state];
      not_first |= bits(higher) ^ bits(parts[i * width + state].first);
      not_second |= bits(higher) ^ bits(parts[i * width + state].second);
      maxima[count * width + state] = higher;
    }
    const auto [first, second] = operands[i];
    results[i] = not_first == 0 ? first : second;
    askers[count] = static_cast<std::uint32_t>(i);
    count += static_cast<std::size_t>(std::min(not_first, not_second) != 0);
  }
  const auto made = frame.take<NodeId>(count);
  make(worker, nodes, level, maxima, made);
  for (std::size_t i = 0; i < count; ++i) results[askers[i]] = made[i];
}

void maximum_of_new(Worker& worker, std::size_t level, std::span<const Operands> operands,
                    std::span<NodeId> results) {
  const auto work = [&](Worker& own, std::size_t begin, std::size_t end) {
    own.poll();
    own.forest().with_nodes(level, [&](const auto nodes) {
      maximum_by_parts(own, nodes, level, operands.subspan(begin, end - begin),
                       results.subspan(begin, end - begin));
    });
  };
  constexpr std::size_t kSlicesEach = 8;
  const std::size_t most = 3 * kBatch / worker.forest().levels()[level].states + 1;
  if (worker.leads() && operands.size() < most) return work(worker, 0, operands.size());
  worker.share(operands.size(),
               worker.leads() ? operands.size() / (kSlicesEach * thread_count()) + 1 : 1, most,
               work);
}

/// Operands that take more than a glance, and where in the batch they stand.
struct Question {
  OperationCache::Place place;
  std::size_t asker;
};

/// Answers from the cache, and passes on one of each of the others.
void answer(Worker& worker, std::size_t level, std::span<const Question> questions,
            std::span<const Operands> operands, std::span<NodeId> results) {
  const OperationCache::View cache = worker.storage().cache(level).view();
  Scratch::Frame frame(worker.scratch());
  const auto missed = frame.take<std::size_t>(questions.size());
  const auto proven = frame.take<std::size_t>(questions.size());
  std::size_t misses = 0;
  std::size_t promotions = 0;
  prefetching(
      questions.size(), [&](std::size_t i) { prefetch(questions[i].place.set); },
      [&](std::size_t i) {
        const auto [result, on_probation] = cache.find(questions[i].place);
        results[questions[i].asker] = result;
        missed[misses] = proven[promotions] = i;
        misses += static_cast<std::size_t>(result == NodeId::None);
        promotions += static_cast<std::size_t>(on_probation);
      });
  for (const std::size_t i : proven.first(promotions)) cache.promote(questions[i].place);
  if (misses == 0) return;

  Distinct distinct(frame, misses);
  const auto numbers = frame.take<std::uint32_t>(misses);
  const auto fresh = frame.take<Operands>(misses);
  const auto places = frame.take<OperationCache::Place>(misses);
  for (std::size_t i = 0; i < misses; ++i) {
    const auto [place, asker] = questions[missed[i]];
    numbers[i] = distinct.number(reinterpret_cast<std::uintptr_t>(place.set) / sizeof(*place.set),
                                 place, places);
    fresh[numbers[i]] = operands[asker];
  }
  const auto answers = frame.take<NodeId>(distinct.count());
  maximum_of_new(worker, level, fresh.first(answers.size()), answers);
  for (std::size_t i = 0; i < misses; ++i)
    results[questions[missed[i]].asker] = answers[numbers[i]];

  if (worker.storage().cache(level).view() == cache) {
    prefetching(
        answers.size(), [&](std::size_t i) { prefetch(places[i].set); },
        [&](std::size_t i) { cache.store(places[i], answers[i]); });
  }
  worker.count_misses(level, answers.size());
}

/// Answers at a glance what it can: equal operands, and the highest and the lowest constant.
void maximum_of_batch(Worker& worker, std::size_t level, std::span<const Operands> operands,
                      std::span<NodeId> results) {
  const NodeId top = constant(worker.forest().scoring().top);
  const auto of_constants = [](Operands both) {
    return constant(std::max(score(both.first), score(both.second)));
  };
  if (level == worker.forest().levels().size()) {
    std::ranges::transform(operands, results.begin(), of_constants);
    return;
  }
  const OperationCache::View cache = worker.storage().cache(level).view();
  Scratch::Frame frame(worker.scratch());
  const auto questions = frame.take<Question>(operands.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const auto [a, b] = operands[i];
    const NodeId low = a < b ? a : b;
    const NodeId high = NodeId{bits(a) ^ bits(b) ^ bits(low)};
    if (high <= mirror(top)) [[unlikely]] {
      results[i] = of_constants({a, b});
      continue;
    }
    results[i] = low == top ? low : high;
    questions[count] = {cache.place({low, high}), i};
    count += static_cast<std::size_t>(low != high) &
             static_cast<std::size_t>(record(low) != record(top));
  }
  if (count > 0) answer(worker, level, questions.first(count), operands, results);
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
  const auto unique = frame.take<Operands>(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    places[i] = distinct.number(scramble(bits(ids[i])) >> 32, Operands{ids[i], ids[i]}, unique);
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

void maximum(Worker& worker, std::size_t level, std::span<const Operands> operands,
             std::span<NodeId> results) {
  const std::size_t most = worker.leads() ? 32 * kBatch : kBatch;
  for (std::size_t i = 0; i < operands.size(); i += most) {
    const std::size_t size = std::min(most, operands.size() - i);
    maximum_of_batch(worker, level, operands.subspan(i, size), results.subspan(i, size));
  }
}

}  // namespace posdb::diagram
