#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "formats/io/bytes.h"

namespace posdb::diagram {

/// What a checkpoint of the diagram engine holds. Its records, and the level in hand, are in logs
/// beside the checkpoint. Ids are given as numbers.
struct DiagramProgress {
  enum Phase : std::uint8_t { kSolving, kWriting, kCounting, kProving };

  /// Rows of one set that were appended to log 0 together.
  struct Segment {
    std::uint32_t set = 0;
    std::uint32_t high = 0;  ///< 1 for the high bytes of their ids.
    std::uint64_t first = 0;
    std::uint64_t rows = 0;
    std::uint64_t checksum = 0;
  };

  /// One of the leader's unfinished steps.
  struct SavedStep {
    std::vector<std::uint64_t> subgames;
    std::uint64_t tiers_done = 0;
    std::vector<std::uint64_t> scores;
  };

  Bytes encode() const;
  /// Throws Malformed.
  static DiagramProgress read(ByteReader& in);

  Phase phase = kSolving;
  std::vector<Segment> segments;

  // While solving.
  std::array<std::uint64_t, 2> whole_game{};
  double share_done = 0;
  std::vector<SavedStep> steps;

  std::vector<std::uint64_t> level_sizes;  ///< While writing: the nodes of each level so far.

  // While counting: sets of classes, as bits.
  std::uint64_t classes_counted = 0;
  std::uint64_t classes_in_hand = 0;

  std::uint64_t subgames_proved = 0;  ///< While proving: those of the level in hand.

  // After the solve.
  Bytes header;  ///< As far as it is known.
  std::uint64_t level = 0;
  /// Logs 1 and 2 take turns, so that the last checkpoint's stays whole. 0 if there is none.
  std::uint64_t level_log = 0;
  std::uint64_t level_checksum = 0;
};

}  // namespace posdb::diagram
