#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/table/container.h"
#include "generator/encoding/outcome.h"

namespace posdb {

/// The diagram engine's progress. Its nodes and solved subgames are in a log beside the checkpoint.
struct DiagramProgress {
  /// Records that were appended to the log together.
  struct Segment {
    bool holds_subgames = false;
    std::uint32_t records = 0;
    std::uint64_t checksum = 0;
  };

  std::uint32_t log = 0;  ///< Two logs take turns, since collecting garbage renumbers everything.
  std::vector<Segment> segments;
  std::uint64_t round = 0;
  std::vector<std::uint64_t> prefixes;
};

/// The frontier engine's progress. Its results are the partial table itself.
struct FrontierProgress {
  std::vector<std::uint32_t> first_blocks;  ///< Of each chunk so far.
  std::vector<std::array<std::uint64_t, kOutcomeCount>>
      counts;  ///< Of each tier, the fullest first.
};

struct Checkpoint {
  Bytes job;  ///< All that decides the table's bytes.
  DiagramProgress diagram;
  FrontierProgress frontier;
  ContainerWriter::Written table;
};

/// A Boost.Serialization archive, inside an envelope with a magic, a version and a checksum.
Bytes encode(const Checkpoint& checkpoint);
/// Throws Malformed.
Checkpoint decode_checkpoint(ByteView bytes);

}  // namespace posdb
