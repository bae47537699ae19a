#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>

#include "formats/io/bytes.h"
#include "generator/encoding/position.h"

namespace posdb {

/// What a table holds for a position.
struct Entry {
  Outcome outcome = Outcome::Illegal;
  /// With depths, for Left and for Right moving first: 1 more than the moves to the end. It is 0 in
  /// a draw, and means nothing once play is over.
  std::array<int, 2> lengths{};
};

/// The same, for one side to move in a legal position.
struct HalfEntry {
  Result result;
  int length;
};

constexpr Entry mirrored(const Entry& entry) {
  return {mirrored(entry.outcome), {entry.lengths[1], entry.lengths[0]}};
}

/// Calls `body(i)` for each i below a count, perhaps on many threads.
using ForEach =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& body)>;

inline void in_turn(std::size_t count, const std::function<void(std::size_t)>& body) {
  for (std::size_t i = 0; i < count; ++i) body(i);
}

/// One way of finding results in a container's data chunks. Thread-safe.
class Layout {
 public:
  Layout() = default;
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;
  virtual ~Layout() = default;

  /// Whether it has a position whose every site is in a state that can follow the root.
  virtual bool covers(std::span<const State> /*position*/) const { return true; }

  /// The position must be in the table.
  virtual Entry entry(const Position& position) const = 0;

  /// For a legal position that it does not cover, if it has this half all the same.
  virtual std::optional<HalfEntry> half_entry(const Position& /*position*/, Side /*mover*/) const {
    return std::nullopt;
  }

  /// The classes of many positions, which stand one after another.
  virtual void outcomes(std::span<const State> positions, std::span<Outcome> results,
                        const ForEach& for_each) const = 0;

  /// Throws Malformed unless this is a well-formed content for the chunk.
  virtual void check_chunk(std::size_t chunk, ByteView content) const = 0;
};

}  // namespace posdb
