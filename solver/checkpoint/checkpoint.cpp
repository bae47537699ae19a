#include "solver/checkpoint/checkpoint.h"

#include <algorithm>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/binary_object.hpp>
#include <sstream>

namespace posdb {
namespace {

constexpr std::array<std::uint8_t, 8> kMagic = {0x89, 'P', 'O', 'S', 'C', 'K', '\r', '\n'};
constexpr std::uint32_t kVersion = 1;
constexpr unsigned kFlags = boost::archive::no_header | boost::archive::no_codecvt;

/// Carries a checkpoint either way. Lists are done here, since Boost's own believe any length, and
/// their encoding changes between its versions.
template <class Archive>
class Transfer {
 public:
  Transfer(Archive& archive, std::size_t most_bytes) : archive_(archive), most_bytes_(most_bytes) {}

  void operator()(Checkpoint& checkpoint) {
    list(checkpoint.job);
    archive_& checkpoint.diagram.log& checkpoint.diagram.round;
    length(checkpoint.diagram.segments);
    for (auto& segment : checkpoint.diagram.segments) {
      auto holds_subgames = static_cast<std::uint32_t>(segment.holds_subgames);
      archive_& holds_subgames& segment.records& segment.checksum;
      segment.holds_subgames = holds_subgames != 0;
    }
    list(checkpoint.diagram.prefixes);
    list(checkpoint.frontier.first_blocks);
    list(checkpoint.frontier.counts);
    list(checkpoint.table.index);
    list(checkpoint.table.digests);
  }

 private:
  template <class Item>
  void length(std::vector<Item>& items) {
    std::uint64_t size = items.size();
    archive_& size;
    require(size <= most_bytes_ / sizeof(Item));
    items.resize(size);
  }

  template <class Item>
  void list(std::vector<Item>& items) {
    static_assert(std::has_unique_object_representations_v<Item>);
    length(items);
    archive_& boost::serialization::make_binary_object(items.data(), items.size() * sizeof(Item));
  }

  Archive& archive_;
  std::size_t most_bytes_;
};

}  // namespace

Bytes encode(const Checkpoint& checkpoint) {
  std::ostringstream stream;
  boost::archive::binary_oarchive archive(stream, kFlags);
  Checkpoint copy = checkpoint;
  Transfer(archive, SIZE_MAX)(copy);
  ByteWriter out;
  out.raw(kMagic);
  out.fixed(kVersion, 4);
  out.text(stream.view());
  out.fixed(checksum(out.bytes()), 8);
  return out.take();
}

Checkpoint decode_checkpoint(ByteView bytes) {
  ByteReader in(bytes);
  require(std::ranges::equal(in.raw(kMagic.size()), kMagic) && in.fixed(4) == kVersion);
  std::istringstream stream(in.text());
  require(in.rest().size() == 8 && in.fixed(8) == checksum(bytes.first(bytes.size() - 8)));
  Checkpoint checkpoint;
  try {
    boost::archive::binary_iarchive archive(stream, kFlags);
    Transfer(archive, bytes.size())(checkpoint);
  } catch (const boost::archive::archive_exception&) {
    throw Malformed{};
  }
  return checkpoint;
}

}  // namespace posdb
