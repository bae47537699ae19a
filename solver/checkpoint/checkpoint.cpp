#include "solver/checkpoint/checkpoint.h"

#include <algorithm>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/binary_object.hpp>
#include <sstream>

#include "generator/symmetry/line_symmetries.h"

namespace posdb {
namespace {

constexpr std::array<std::uint8_t, 8> kCheckpointMagic = {0x89, 'P', 'O',  'S',
                                                          'C',  'K', '\r', '\n'};
constexpr std::uint32_t kVersion = 2;
constexpr unsigned kFlags = boost::archive::no_header | boost::archive::no_codecvt;

/// Carries a checkpoint either way. Lists are done here, since Boost's own believe any length, and
/// their encoding changes between its versions.
template <class Archive>
class Transfer {
 public:
  Transfer(Archive& archive, std::size_t most_bytes) : archive_(archive), most_bytes_(most_bytes) {}

  void operator()(Checkpoint& checkpoint, std::uint64_t version = kVersion) {
    list(checkpoint.job);
    version == 1 ? no_diagram() : (*this)(checkpoint.diagram);
    if (version > 1) unkept_tiers(checkpoint.frontier);
    list(checkpoint.frontier.first_blocks);
    list(checkpoint.frontier.counts);
    list(checkpoint.table.index);
    list(checkpoint.table.digests);
    if (version > 1) list(checkpoint.results);
  }

 private:
  void operator()(DiagramProgress& diagram) {
    archive_& diagram.phase& diagram.level& diagram.level_log& diagram.level_checksum;
    list(diagram.segments);
    list(diagram.numbers);
    list(diagram.header);
    length(diagram.steps);
    for (DiagramProgress::Step& step : diagram.steps) {
      list(step.subgames);
      archive_& step.tiers_done;
      list(step.scores);
    }
  }

  void unkept_tiers(FrontierProgress& frontier) {
    archive_& frontier.searched_cells& frontier.unkept_chunks;
    length(frontier.saved_tiers);
    for (FrontierProgress::SavedTier& tier : frontier.saved_tiers) {
      archive_& tier.stones;
      require(tier.stones >= 0 && tier.stones <= kMaxMaskCells);
      list(tier.pieces);
    }
  }

  /// In version 1 the diagram's part must be empty: its nodes have no levels.
  void no_diagram() {
    std::uint32_t log = 0;
    std::array<std::uint64_t, 3> round_and_lengths{};
    archive_& log;
    for (std::uint64_t& number : round_and_lengths) {
      archive_& number;
      require(number == 0);
    }
  }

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

Bytes encode(Checkpoint checkpoint) {
  std::ostringstream stream;
  boost::archive::binary_oarchive archive(stream, kFlags);

  Transfer(archive, SIZE_MAX)(checkpoint);
  ByteWriter out;
  out.raw(kCheckpointMagic);
  out.fixed(kVersion, 4);
  out.text(stream.view());
  out.fixed(checksum(out.bytes()), 8);
  return out.take();
}

Checkpoint decode_checkpoint(ByteView bytes) {
  ByteReader in(bytes);
  require(std::ranges::equal(in.raw(kCheckpointMagic.size()), kCheckpointMagic));
  const std::uint64_t version = in.fixed(4);
  require(version == 1 || version == kVersion);
  std::istringstream stream(in.text());
  require(in.rest().size() == 8 && in.fixed(8) == checksum(bytes.first(bytes.size() - 8)));
  Checkpoint checkpoint;
  try {
    boost::archive::binary_iarchive archive(stream, kFlags);
    Transfer(archive, bytes.size())(checkpoint, version);
  } catch (const boost::archive::archive_exception&) {
    throw Malformed{};
  }
  return checkpoint;
}

}  // namespace posdb
