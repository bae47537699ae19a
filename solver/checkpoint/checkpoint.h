#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "formats/table/container.h"
#include "generator/encoding/outcome.h"

namespace posdb {

/// Some bytes of a file beside the checkpoint.
struct FilePiece {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

/// The diagram engine's progress. Its records, and the level in hand, are in logs beside the
/// checkpoint. Ids are given as numbers.
struct DiagramProgress {
  enum Phase : std::uint64_t { kSolving, kWriting, kCounting, kProving };

  /// Rows of one set that were appended to log 0 together.
  struct Segment {
    std::uint32_t set = 0;
    std::uint32_t high = 0;  ///< 1 for the high bytes of their ids.
    std::uint64_t first = 0;
    std::uint64_t rows = 0;
    std::uint64_t checksum = 0;
  };

  /// One of the leader's unfinished steps.
  struct Step {
    std::vector<std::uint64_t> subgames;
    std::uint64_t tiers_done = 0;
    std::vector<std::uint64_t> scores;
  };

  std::uint64_t phase = kSolving;
  std::vector<Segment> segments;
  /// While solving: the whole game's subgame, and the bits of the share done. While writing: the
  /// nodes of each level so far. While counting: the classes that are counted, and those in hand,
  /// as bits. While proving: the subgames of the level that are done.
  std::vector<std::uint64_t> numbers;
  std::vector<Step> steps;

  // After the solve.
  Bytes header;  ///< As far as it is known.
  std::uint64_t level = 0;
  /// Logs 1 and 2 take turns, so that the last checkpoint's stays whole.
  std::uint64_t level_log = 0;
  std::uint64_t level_checksum = 0;
};

/// The frontier engine's progress. Its results are the partial table itself; and of the tiers that
/// the table does not keep, the last one or two, in their spill files.
struct FrontierProgress {
  struct SavedTier {
    std::int32_t stones = 0;
    std::vector<FilePiece> pieces;  ///< Of each chunk so far, in the spill file.
  };

  std::uint64_t chunks() const { return unkept_chunks + first_blocks.size(); }

  std::int32_t searched_cells = 0;
  std::uint64_t unkept_chunks = 0;  ///< They come first.
  std::vector<SavedTier> saved_tiers;
  std::vector<std::uint32_t> first_blocks;  ///< Of each kept chunk so far.
  std::vector<std::array<std::uint64_t, kOutcomeCount>>
      counts;  ///< Of each tier, the fullest first.
};

struct Checkpoint {
  Bytes job;  ///< All that decides the table's bytes.
  DiagramProgress diagram;
  FrontierProgress frontier;
  ContainerWriter::Written table;
  std::vector<FilePiece> results;  ///< A ResultLog's, in log 0.
};

/// A Boost.Serialization archive, inside an envelope with a magic, a version and a checksum.
Bytes encode(Checkpoint checkpoint);
/// Throws Malformed.
Checkpoint decode_checkpoint(ByteView bytes);

}  // namespace posdb
