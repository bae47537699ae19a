#include "solver/diagram/store/operations.h"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "solver/diagram/store/distinct.h"

// The loops here filter without branching: they write every item and count only those they keep.

namespace posdb::diagram {
namespace {

/// Enough to keep the memory system busy, and few enough for a level to stay in the cache.
constexpr std::size_t kBatch = 2048;

/// Turns a node into whichever of itself and its mirror is stored, and returns its id's flags.
template <class Shape>
std::uint32_t orient(Shape shape, NodeId* node) {
  const auto mirrored = [&](std::size_t state) {
    return mirror(node[shape.mirror_if(kMirrored, state)]);
  };
  std::size_t state = 0;
  while (state < shape.width() && node[state] == mirrored(state)) ++state;
  if (state == shape.width()) return kSymmetric;
  const auto flag = kMirrored * static_cast<std::uint32_t>(mirrored(state) < node[state]);
  if constexpr (Shape::kExtent == std::dynamic_extent) {
    for (state = 0; state < shape.width(); ++state) node[state] = mirror_if(flag, node[state]);
  } else {
    std::array<NodeId, Shape::kExtent> turned;
    for (state = 0; state < shape.width(); ++state)
      turned[state] = mirror_if(flag, node[shape.mirror_if(flag, state)]);
    std::ranges::copy(turned, node);
  }
  return flag;
}

}  // namespace

template <class Shape>
void Operations::make(Shape shape, std::span<NodeId> children, std::span<NodeId> results) {
  using Node = std::span<const NodeId, Shape::kExtent>;
  const std::size_t width = shape.width();
  const auto node = [&](std::size_t i) { return Node(&children[i * width], width); };
  RecordSet& nodes = forest_.nodes();
  Scratch::Frame frame(scratch_);
  const auto hashes = frame.take<std::uint64_t>(results.size());

  const auto locate = [&](std::size_t i) {
    results[i] = node_id(0, orient(shape, &children[i * width]));
    hashes[i] = RecordSet::hash(node(i));
    nodes.prefetch_slot(hashes[i]);
  };
  prefetching(
      results.size(), locate, [&](std::size_t i) { nodes.prefetch_record(hashes[i]); },
      [&](std::size_t i) {
        const std::uint32_t flags = bits(results[i]);
        const NodeId head = node(i)[0];
        if (forest_.is_constant(head) && std::ranges::count(node(i), head) == std::ssize(node(i))) {
          results[i] = mirror_if(flags & kMirrored, head);
        } else {
          results[i] = node_id(nodes.intern(node(i), hashes[i], node(i), cursor_), flags);
        }
      });
}

/// Answers the operands that need no work, and passes on one of each of the others.
template <Operations::Kind What, class Shape>
void Operations::apply(Shape shape, std::span<const Operands> operands, std::span<NodeId> results) {
  for (; operands.size() > kBatch; operands = operands.subspan(kBatch)) {
    apply<What>(shape, operands.first(kBatch), results.first(kBatch));
    results = results.subspan(kBatch);
    control_.check();
  }
  const NodeId top = constant(forest_.top());
  Scratch::Frame frame(scratch_);
  const auto askers = frame.take<std::uint32_t>(operands.size());
  const auto asked = frame.take<Operands>(operands.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const NodeId low{std::min(bits(operands[i].first), bits(operands[i].second))};
    const NodeId high{std::max(bits(operands[i].first), bits(operands[i].second))};
    if (forest_.is_constant(high)) [[unlikely]] {
      const Score larger = std::max(score(low), score(high));
      results[i] = constant(What == Kind::Max ? larger : larger - std::clamp(larger, -1, 1));
      continue;
    }
    results[i] = low == top ? low : high;
    askers[count] = static_cast<std::uint32_t>(i);
    asked[count] = {low, high};
    count += What == Kind::Delay ? 1
                                 : static_cast<std::size_t>(low != high) &
                                       static_cast<std::size_t>(record(low) != record(top));
  }
  if (count == 0) return;

  Distinct<Operands> distinct(frame, count);
  const auto places = frame.take<std::uint32_t>(count);
  for (std::size_t i = 0; i < count; ++i) places[i] = distinct.add(asked[i]);
  const auto answers = frame.take<NodeId>(distinct.items().size());
  apply_to_distinct<What>(shape, distinct.items(), answers);
  for (std::size_t i = 0; i < count; ++i) results[askers[i]] = answers[places[i]];
}

/// Answers from the cache, and fills it with the rest.
template <Operations::Kind What, class Shape>
void Operations::apply_to_distinct(Shape shape, std::span<const Operands> operands,
                                   std::span<NodeId> results) {
  OperationCache& cache = forest_.cache();
  Scratch::Frame frame(scratch_);
  const auto askers = frame.take<std::uint32_t>(operands.size());
  const auto missed = frame.take<Operands>(operands.size());
  std::size_t count = 0;
  prefetching(
      operands.size(), [&](std::size_t i) { cache.prefetch(operands[i]); },
      [&](std::size_t i) {
        results[i] = cache.find(operands[i]);
        askers[count] = static_cast<std::uint32_t>(i);
        missed[count] = operands[i];
        count += static_cast<std::size_t>(results[i] == NodeId::None);
      });
  const auto answers = frame.take<NodeId>(count);
  const std::size_t most = kBatch * PartisanShape::width() / shape.width() + 1;
  for (std::size_t i = 0; i < count; i += most) {
    const std::size_t size = std::min(most, count - i);
    apply_by_parts<What>(shape, missed.subspan(i, size), answers.subspan(i, size));
  }
  prefetching(
      count, [&](std::size_t i) { cache.prefetch(missed[i]); },
      [&](std::size_t i) {
        results[askers[i]] = answers[i];
        cache.store(missed[i], answers[i]);
      });
}

/// An operation on nodes is the node of that operation on their sub-diagrams.
template <Operations::Kind What, class Shape>
void Operations::apply_by_parts(Shape shape, std::span<const Operands> operands,
                                std::span<NodeId> results) {
  const std::size_t width = shape.width();
  steps_ += operands.size();
  Scratch::Frame frame(scratch_);
  const auto parts = frame.take<Operands>(operands.size() * width);
  const auto maxima = frame.take<NodeId>(parts.size());
  prefetching(
      operands.size(), [&](std::size_t i) { forest_.prefetch(operands[i]); },
      [&](std::size_t i) {
        for (std::size_t state = 0; state < width; ++state) {
          parts[i * width + state] = forest_.child(shape, operands[i], state);
        }
      });
  apply<What>(shape, parts, maxima);

  // Most often one operand is the larger everywhere, and there is no node to look up.
  const auto askers = frame.take<std::uint32_t>(operands.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    std::uint32_t not_first = 0;
    std::uint32_t not_second = 0;
    for (std::size_t state = 0; state < width; ++state) {
      const NodeId larger = maxima[i * width + state];
      not_first |= bits(larger) ^ bits(parts[i * width + state].first);
      not_second |= bits(larger) ^ bits(parts[i * width + state].second);
      maxima[count * width + state] = larger;
    }
    results[i] = not_first == 0 ? operands[i].first : operands[i].second;
    askers[count] = static_cast<std::uint32_t>(i);
    count += static_cast<std::size_t>(std::min(not_first, not_second) != 0);
  }
  const auto made = frame.take<NodeId>(count);
  make(shape, maxima, made);
  for (std::size_t i = 0; i < count; ++i) results[askers[i]] = made[i];
}

void Operations::max(std::span<const Operands> operands, std::span<NodeId> results) {
  forest_.with_shape([&](auto shape) { apply<Kind::Max>(shape, operands, results); });
}

void Operations::make(std::span<NodeId> children, std::span<NodeId> results) {
  forest_.with_shape([&](auto shape) { make(shape, children, results); });
}

void Operations::count_move(std::span<NodeId> diagrams) {
  if (!forest_.counts_moves()) return;
  Scratch::Frame frame(scratch_);
  const auto operands = frame.take<Operands>(diagrams.size());
  std::ranges::transform(diagrams, operands.begin(), [](NodeId diagram) {
    return Operands{diagram, diagram};
  });
  forest_.with_shape([&](auto shape) { apply<Kind::Delay>(shape, operands, diagrams); });
}

void Operations::count_move(std::span<Scores> diagrams) {
  if (!forest_.counts_moves()) return;
  Scratch::Frame frame(scratch_);
  const auto each = frame.take<NodeId>(2 * diagrams.size());
  std::memcpy(each.data(), diagrams.data(), diagrams.size_bytes());
  count_move(each);
  std::memcpy(diagrams.data(), each.data(), diagrams.size_bytes());
}

void Operations::improve(std::span<Scores> scores, std::span<const Scores> offers) {
  Scratch::Frame frame(scratch_);
  const auto operands = frame.take<Operands>(2 * scores.size());
  const auto results = frame.take<NodeId>(operands.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    operands[2 * i] = {scores[i].first, offers[i].first};
    operands[2 * i + 1] = {mirror(scores[i].second), mirror(offers[i].second)};
  }
  max(operands, results);
  for (std::size_t i = 0; i < scores.size(); ++i) {
    scores[i] = {results[2 * i], mirror(results[2 * i + 1])};
  }
}

void Operations::join(std::span<const Scores> parts, std::size_t states, std::span<Scores> scores) {
  assert(parts.size() == states * scores.size());
  const std::size_t width = forest_.width();
  Scratch::Frame frame(scratch_);
  const auto children = frame.take<NodeId>(2 * scores.size() * width);
  const auto results = frame.take<NodeId>(2 * scores.size());
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (std::size_t state = 0; state < width; ++state) {
      const Scores part = parts[(state < states ? state : 0) * scores.size() + i];
      children[2 * i * width + state] = part.first;
      children[(2 * i + 1) * width + state] = part.second;
    }
  }
  make(children, results);
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = {results[2 * i], results[2 * i + 1]};
}

}  // namespace posdb::diagram
