#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/table/block_space.h"
#include "formats/table/chunk.h"

// A dense table holds a score for each position and side to move: what the other side gets by
// moving there. docs/format.md specifies the bytes.

namespace posdb {

struct DenseScore {
  bool wins = false;
  bool holds = false;  ///< Whether it wins or draws.
  int length = 0;      ///< With depths, the moves to the end with that one; 0 in a draw.
};

/// The words of a truth table of so many variables.
constexpr std::size_t words_for(int variables) {
  return variables <= 6 ? 1 : std::size_t{1} << (variables - 6);
}

/// How the blocks of one size are cut into chunks: several small ones to a chunk, or a large one
/// into several pieces.
struct DenseCut {
  DenseCut(int block_variables, bool with_depth, int result_planes);

  std::size_t chunks(std::size_t blocks) const {
    return (blocks + blocks_in_run - 1) / blocks_in_run * pieces;
  }

  bool has_depth;
  int results;    ///< 1 plane if no position is drawn, and otherwise 2.
  int variables;  ///< Of a piece.
  std::size_t pieces;
  std::size_t blocks_in_run;  ///< The blocks that share a chunk, or its pieces.
};

/// The scores of a chunk as truth tables: `wins`, then `holds` if it differs, and then the binary
/// digits of the length. Each has a row of words for each table and block, in that order.
using ChunkPlanes = std::vector<std::vector<std::uint64_t>>;

ChunkContent encode_dense_chunk(const DenseCut& cut, std::span<const BlockKey> keys,
                                const ChunkPlanes& planes);

/// A chunk that is ready for queries.
class DenseChunk {
 public:
  /// Throws Malformed.
  DenseChunk(const DenseCut& cut, std::size_t tables, Bytes content);

  std::size_t bytes() const { return content_.size() + keys_.size() * sizeof(BlockKey); }
  const std::vector<BlockKey>& keys() const { return keys_; }

  /// `number` counts from the start of the piece.
  DenseScore score(std::size_t table, std::size_t block, std::uint64_t number) const;

  struct Place {
    int length;
    Side mover;
    BlockKey key;
    std::uint64_t number;
  };
  /// With depths: where the greatest length is.
  Place longest() const;

 private:
  /// With depths, the value of a byte of the first layer and of those above it.
  int code_at(const std::uint8_t* lowest) const;

  DenseCut cut_;
  Bytes content_;
  std::vector<BlockKey> keys_;
  std::size_t first_;  ///< Where the layers start.
  std::size_t layers_;
  std::size_t row_bytes_;
  std::size_t layer_bytes_;
};

}  // namespace posdb
