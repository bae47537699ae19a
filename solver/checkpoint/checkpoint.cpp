#include "solver/checkpoint/checkpoint.h"

#include <algorithm>
#include <array>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/binary_object.hpp>
#include <sstream>

namespace posdb {
namespace {

constexpr std::array<std::uint8_t, 8> kCheckpointMagic = {0x89, 'P', 'O',  'S',
                                                          'C',  'K', '\r', '\n'};
/// It must rise whenever any job's progress or work files change their meaning.
constexpr std::uint32_t kCheckpointVersion = 3;
constexpr unsigned kArchiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

/// Writes a checkpoint to an archive, or reads it from one. The lengths of lists are done here,
/// since Boost's own believe any length, and their encoding changes between its versions.
template <class Archive>
void transfer(Archive& archive, Checkpoint& checkpoint, std::size_t most_bytes) {
  const auto length = [&](auto& items) {
    std::uint64_t size = items.size();
    archive& size;
    require(size <= most_bytes);
    items.resize(size);
  };
  const auto list = [&]<class List>(List& items) {
    static_assert(std::has_unique_object_representations_v<typename List::value_type>);
    length(items);
    archive& boost::serialization::make_binary_object(items.data(), items.size() * sizeof items[0]);
  };
  list(checkpoint.job);
  list(checkpoint.progress);
  list(checkpoint.table.index);
  list(checkpoint.table.digests);
  length(checkpoint.files);
  for (std::string& name : checkpoint.files) list(name);
}

}  // namespace

Bytes encode(Checkpoint checkpoint) {
  std::ostringstream content;
  boost::archive::binary_oarchive archive(content, kArchiveFlags);
  transfer(archive, checkpoint, SIZE_MAX);
  ByteWriter out;
  out.raw(kCheckpointMagic);
  out.fixed(kCheckpointVersion, 4);
  out.text(content.view());
  out.fixed(checksum(out.bytes()), 8);
  return out.take();
}

Checkpoint decode_checkpoint(ByteView bytes) {
  ByteReader in(bytes);
  require(std::ranges::equal(in.raw(kCheckpointMagic.size()), kCheckpointMagic));
  const std::uint64_t version = in.fixed(4);
  std::istringstream content(in.text());
  require(in.rest().size() == 8 && in.fixed(8) == checksum(bytes.first(bytes.size() - 8)));
  if (version != kCheckpointVersion) throw OtherRelease{};
  Checkpoint checkpoint;
  try {
    boost::archive::binary_iarchive archive(content, kArchiveFlags);
    transfer(archive, checkpoint, bytes.size());
  } catch (const boost::archive::archive_exception&) {
    throw Malformed{};
  }
  return checkpoint;
}

}  // namespace posdb
