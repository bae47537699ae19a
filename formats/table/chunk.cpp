#include "formats/table/chunk.h"

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "posdb/error.h"

namespace posdb {
namespace {

/// The most bytes that a chunk may hold before compression.
constexpr std::size_t kMaxChunkBytes = std::size_t{256} << 20;

}  // namespace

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

PackedChunk pack(ByteView raw, int zstd_level, std::span<const std::size_t> breaks) {
  if (raw.size() > kMaxChunkBytes)
    throw Error("a chunk of the table is past the format's limit of 256 MiB");
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, zstd_level);
  ZSTD_CCtx_setPledgedSrcSize(context.get(), raw.size());
  constexpr std::size_t kShortestPart = 256;
  Bytes stored(ZSTD_compressBound(raw.size()) + kShortestPart * breaks.size());
  ZSTD_outBuffer out{stored.data(), stored.size(), 0};
  ZSTD_inBuffer in{raw.data(), 0, 0};
  const auto compress_to = [&](std::size_t end, ZSTD_EndDirective then) {
    in.size = end;
    const std::size_t left = ZSTD_compressStream2(context.get(), &out, &in, then);
    if (left != 0) throw Error(fmt::format("cannot compress: {}", ZSTD_getErrorName(left)));
  };
  for (const std::size_t end : breaks) {
    if (end >= in.pos + kShortestPart) compress_to(end, ZSTD_e_flush);
  }
  compress_to(raw.size(), ZSTD_e_end);
  stored.resize(out.pos);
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
