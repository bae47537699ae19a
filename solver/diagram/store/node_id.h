#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "generator/encoding/hashing.h"

namespace posdb::diagram {

/// What a position is worth to Left, who wants it high. Zero is a draw.
using Score = int;

/// Names a diagram, which gives a score to every way of filling the sites from some level down.
/// Each level numbers its own.
///
///      35                       2      1           0
///     |         record           | mirrored | symmetric |
///
/// A diagram's mirror is the diagram after the players change places: the colours swap and the
/// scores change sign. The two share one record, so each is had from the other for nothing, and
/// `min` is the mirror of `max`. A symmetric diagram is its own mirror. On every level, record n
/// stands for the constant score n, for the few scores there are. No diagram has the id 0.
enum class NodeId : std::uint64_t { None = 0 };

inline constexpr std::uint64_t kSymmetric = 1;
inline constexpr std::uint64_t kMirrored = 2;
inline constexpr int kFlagBits = 2;
inline constexpr std::uint64_t kMaxRecords = std::uint64_t{1} << 34;  ///< On one level.

constexpr std::uint64_t bits(NodeId id) { return static_cast<std::uint64_t>(id); }
constexpr std::uint64_t record(NodeId id) { return bits(id) >> kFlagBits; }
constexpr NodeId node_id(std::uint64_t record, std::uint64_t flags) {
  return NodeId{record << kFlagBits | flags};
}

/// `id`, mirrored if `flag` is kMirrored.
constexpr NodeId mirror_if(std::uint64_t flag, NodeId id) {
  return NodeId{bits(id) ^ (flag & ~(bits(id) << 1))};
}
constexpr NodeId mirror(NodeId id) { return mirror_if(kMirrored, id); }

constexpr NodeId constant(Score score) {
  if (score == 0) return node_id(0, kSymmetric);
  return score > 0 ? node_id(score, 0) : node_id(-score, kMirrored);
}

/// The score of a constant diagram.
constexpr Score score(NodeId id) {
  const auto size = static_cast<Score>(record(id));
  return (bits(id) & kMirrored) != 0 ? -size : size;
}

static_assert(mirror(constant(2)) == constant(-2) && mirror(constant(0)) == constant(0));
static_assert(score(constant(-3)) == -3);

/// The lower id, and the higher. They are compared as signed numbers, which vectors do best.
constexpr std::pair<NodeId, NodeId> in_order(NodeId a, NodeId b) {
  const bool rising = static_cast<std::int64_t>(a) < static_cast<std::int64_t>(b);
  return {rising ? a : b, rising ? b : a};
}

/// Of two constants. The higher id is the further from a draw.
constexpr NodeId higher_constant(NodeId a, NodeId b) {
  const auto [low, high] = in_order(a, b);
  return (bits(high) & kMirrored) != 0 ? low : high;
}

static_assert(higher_constant(constant(2), constant(-2)) == constant(2) &&
              higher_constant(constant(-1), constant(0)) == constant(0) &&
              higher_constant(constant(-1), constant(3)) == constant(3));

/// The arguments of a batch of operations.
struct Operands {
  std::span<const NodeId> firsts;
  std::span<const NodeId> seconds;

  std::size_t size() const { return firsts.size(); }
  Operands slice(std::size_t begin, std::size_t end) const {
    return {firsts.subspan(begin, end - begin), seconds.subspan(begin, end - begin)};
  }
};

/// Left's scores moving first, and moving second.
struct Scores {
  NodeId first;
  NodeId second;

  constexpr bool operator==(const Scores&) const = default;
};

/// When the players change places, so do moving first and moving second.
constexpr Scores mirror(Scores scores) { return {mirror(scores.second), mirror(scores.first)}; }
constexpr Scores mirror_if(bool turned, Scores scores) {
  const std::uint64_t flag = turned ? kMirrored : 0;
  const std::uint64_t change =
      (bits(scores.first) ^ bits(scores.second)) & -static_cast<std::uint64_t>(turned);
  return {mirror_if(flag, NodeId{bits(scores.first) ^ change}),
          mirror_if(flag, NodeId{bits(scores.second) ^ change})};
}

/// The same for `scores` and for their mirror.
constexpr Scores canonical(Scores scores) {
  return mirror_if(mirror(scores.second) < scores.first, scores);
}

/// A hash. The high bits are the best.
constexpr std::uint64_t scramble(std::uint64_t key) {
  key *= kGoldenRatio;
  return (key ^ key >> 32) * kGoldenRatio;
}

}  // namespace posdb::diagram
