#pragma once

#include <bit>
#include <compare>
#include <cstdint>

namespace posdb::diagram {

/// What a position is worth to Left, who wants it high. Zero is a draw.
using Score = int;

/// Names a diagram that gives a score to every way of filling the remaining sites.
///
///      31                       2      1           0
///     |         record           | mirrored | symmetric |
///
/// A diagram's mirror is the diagram after the players change places: the colours swap and the
/// scores change sign. The two share one record, so each is had from the other for nothing, and
/// `min` is the mirror of `max`. A symmetric diagram is its own mirror. The lowest record numbers
/// stand for the constant diagrams: record n for the score n. No diagram has the id 0.
enum class NodeId : std::uint32_t { None = 0 };

inline constexpr std::uint32_t kSymmetric = 1;
inline constexpr std::uint32_t kMirrored = 2;
inline constexpr int kFlagBits = 2;
inline constexpr std::uint32_t kMaxRecords = std::uint32_t{1} << (32 - kFlagBits);

constexpr std::uint32_t bits(NodeId id) { return static_cast<std::uint32_t>(id); }
constexpr std::uint32_t record(NodeId id) { return bits(id) >> kFlagBits; }
constexpr NodeId node_id(std::uint32_t record, std::uint32_t flags) {
  return NodeId{record << kFlagBits | flags};
}

/// `id`, mirrored if `flag` is kMirrored.
constexpr NodeId mirror_if(std::uint32_t flag, NodeId id) {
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

/// The arguments of an operation.
struct Operands {
  NodeId first;
  NodeId second;

  constexpr std::uint64_t key() const { return std::bit_cast<std::uint64_t>(*this); }
  friend constexpr bool operator==(Operands a, Operands b) { return a.key() == b.key(); }
};

/// Left's scores moving first, and moving second.
struct Scores {
  NodeId first;
  NodeId second;

  constexpr std::uint64_t key() const { return std::bit_cast<std::uint64_t>(*this); }
  friend constexpr bool operator==(Scores a, Scores b) { return a.key() == b.key(); }
};

/// When the players change places, so do moving first and moving second.
constexpr Scores mirror(Scores scores) { return {mirror(scores.second), mirror(scores.first)}; }

/// The same for `scores` and for its mirror.
constexpr Scores canonical(Scores scores) {
  const Scores other = mirror(scores);
  return other.key() < scores.key() ? other : scores;
}

inline constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;

/// A hash. The high bits are the best.
constexpr std::uint64_t scramble(std::uint64_t key) {
  key *= kGoldenRatio;
  return (key ^ key >> 32) * kGoldenRatio;
}

}  // namespace posdb::diagram
