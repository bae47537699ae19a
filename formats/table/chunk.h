#pragma once

#include <array>
#include <string>

#include "formats/io/bytes.h"

namespace posdb {

/// XXH3, 128 bits, the high byte first.
using Digest = std::array<std::uint8_t, 16>;

Digest digest_of(ByteView bytes);
std::string to_hex(const Digest& digest);

/// XXH3, 64 bits.
std::uint64_t checksum(ByteView bytes, std::uint64_t seed = 0);

/// A chunk that is ready to be written. Any thread may pack one.
struct PackedChunk {
  Bytes stored;
  std::uint32_t raw_size = 0;
  Digest raw_digest{};
};

struct ChunkContent {
  Bytes bytes;
  /// Where the kind of bytes changes, so that each kind can have its own Huffman code.
  std::vector<std::size_t> breaks;
};

PackedChunk pack(ByteView raw, int zstd_level, std::span<const std::size_t> breaks = {});

/// Throws Malformed unless `stored` is one zstd frame of `raw_size` bytes.
Bytes unpack(ByteView stored, std::size_t raw_size);

}  // namespace posdb
