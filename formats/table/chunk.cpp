#include "formats/table/chunk.h"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>

#include "generator/error.h"

namespace posdb {

Digest digest_of(ByteView bytes) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits(bytes.data(), bytes.size()));
  return std::to_array(canonical.digest);
}

std::string to_hex(const Digest& digest) {
  std::string hex;
  for (const std::uint8_t byte : digest) hex += fmt::format("{:02x}", byte);
  return hex;
}

std::uint64_t checksum(ByteView bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

PackedChunk pack(ByteView raw, int zstd_level) {
  if (raw.size() > kMaxChunkBytes)
    throw Error("a chunk of the table is past the format's limit of 256 MiB");
  Bytes stored(ZSTD_compressBound(raw.size()));
  const std::size_t size =
      ZSTD_compress(stored.data(), stored.size(), raw.data(), raw.size(), zstd_level);
  if (ZSTD_isError(size) != 0)
    throw Error(fmt::format("cannot compress: {}", ZSTD_getErrorName(size)));
  stored.resize(size);
  stored.shrink_to_fit();
  return {std::move(stored), static_cast<std::uint32_t>(raw.size()), digest_of(raw)};
}

Bytes unpack(ByteView stored, std::size_t raw_size) {
  require(raw_size <= kMaxChunkBytes &&
          ZSTD_getFrameContentSize(stored.data(), stored.size()) == raw_size);
  Bytes raw(raw_size);
  require(ZSTD_decompress(raw.data(), raw.size(), stored.data(), stored.size()) == raw_size);
  return raw;
}

}  // namespace posdb
