#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "generator/encoding/outcome.h"
#include "solver/checkpoint/spill_file.h"

namespace posdb::frontier {

/// What a checkpoint of the frontier engine holds. Its results are the partial table itself; and of
/// the tiers that the table does not keep, the last one or two, in their spill files.
struct FrontierProgress {
  struct SavedTier {
    int stones = 0;
    std::vector<FilePiece> pieces;  ///< Of each chunk so far, in the spill file.
  };

  Bytes encode() const;
  /// Throws Malformed.
  static FrontierProgress read(ByteReader& in);

  std::uint64_t chunks() const { return unkept_chunks + first_blocks.size(); }

  int searched_cells = 0;
  std::uint64_t unkept_chunks = 0;  ///< They come first.
  std::vector<SavedTier> saved_tiers;
  std::vector<std::uint32_t> first_blocks;  ///< Of each kept chunk so far.
  /// Of each tier, the fullest first.
  std::vector<std::array<std::uint64_t, kOutcomeCount>> counts;
};

}  // namespace posdb::frontier
