#include "solver/checkpoint/checkpoint.h"

#include <algorithm>
#include <array>

namespace posdb {
namespace {

constexpr std::array<std::uint8_t, 8> kCheckpointMagic = {0x89, 'P', 'O',  'S',
                                                          'C',  'K', '\r', '\n'};
/// It must rise whenever any job's progress or work files change their meaning.
constexpr std::uint32_t kCheckpointVersion = 3;

Bytes encode_content(const Checkpoint& checkpoint) {
  ByteWriter out;
  out.sized(checkpoint.job);
  out.sized(checkpoint.progress);
  out.each(checkpoint.table.index, [&](const IndexEntry& chunk) {
    out.varint(chunk.offset);
    out.varint(chunk.stored_size);
    out.varint(chunk.raw_size);
    out.fixed(chunk.checksum, 8);
  });
  out.sized(checkpoint.table.digests);
  out.each(checkpoint.files, [&](const std::string& name) { out.text(name); });
  return out.take();
}

Checkpoint decode_content(ByteView bytes) {
  ByteReader in(bytes);
  const auto chunk = [&] {
    return IndexEntry{in.varint(), in.number<std::uint32_t>(), in.number<std::uint32_t>(),
                      in.fixed(8)};
  };
  Checkpoint checkpoint{.job = in.bytes(),
                        .progress = in.bytes(),
                        .table = {in.each(chunk), in.bytes()},
                        .files = in.each([&] { return in.text(); })};
  require(in.at_end());
  return checkpoint;
}

}  // namespace

Bytes encode(const Checkpoint& checkpoint) {
  ByteWriter out;
  out.raw(kCheckpointMagic);
  out.fixed(kCheckpointVersion, 4);
  out.sized(encode_content(checkpoint));
  out.fixed(checksum(out.bytes()), 8);
  return out.take();
}

Checkpoint decode_checkpoint(ByteView bytes) {
  ByteReader in(bytes);
  require(std::ranges::equal(in.raw(kCheckpointMagic.size()), kCheckpointMagic));
  const std::uint64_t version = in.fixed(4);
  const ByteView content = in.sized();
  require(in.rest().size() == 8 && in.fixed(8) == checksum(bytes.first(bytes.size() - 8)));
  if (version != kCheckpointVersion) throw OtherRelease{};
  return decode_content(content);
}

}  // namespace posdb
