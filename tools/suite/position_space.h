#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <string>

#include "formats/table/chunk.h"
#include "generator/sampling/random.h"

namespace posdb::suite {

struct Candidate {
  Position position;
  std::optional<Side> mover;  ///< If the space numbers a position once for each side.
  std::string moves;          ///< As in Example.

  bool operator==(const Candidate&) const = default;
};

inline std::uint64_t hash_of(const Position& position, Side mover) {
  const ByteView bytes(reinterpret_cast<const std::uint8_t*>(position.data()),
                       position.size() * sizeof(State));
  return checksum(bytes, index(mover));
}

/// From 0 up to but not including `bound`.
inline double uniform_below(double bound, Random& random) {
  return static_cast<double>(random() >> 11) * 0x1p-53 * bound;
}

/// Some positions, numbered within each stone count, so that they can be listed or drawn evenly.
/// The counts are doubles: exact below kExact, and past it good to fifteen digits. Thread-safe.
class PositionSpace {
 public:
  static constexpr double kExact = 0x1p53;
  using Visit = std::function<void(const Candidate&)>;

  PositionSpace() = default;
  PositionSpace(const PositionSpace&) = delete;
  PositionSpace& operator=(const PositionSpace&) = delete;
  virtual ~PositionSpace() = default;

  virtual double size(int stones) const = 0;
  /// `rank` is a whole number below the size, which is below kExact.
  virtual Candidate at(int stones, double rank) const = 0;

  /// What `at` gives for `count` ranks from `first`. With `in_turns`, it may leave out those whose
  /// stones could not have been placed in turn.
  virtual void list(int stones, double first, std::uint64_t count, bool /*in_turns*/,
                    const Visit& visit) const {
    for (std::uint64_t i = 0; i < count; ++i) visit(at(stones, first + static_cast<double>(i)));
  }

  /// A space whose sizes can reach kExact needs its own.
  virtual Candidate draw(int stones, Random& random) const {
    return at(stones, std::floor(uniform_below(size(stones), random)));
  }
  /// How many that takes from `random`.
  virtual std::size_t numbers_in_a_draw() const { return 1; }
};

}  // namespace posdb::suite
