#include "formats/table/container.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "posdb/error.h"

namespace posdb {
namespace {

// The high bit and the line ending show up a transfer in text mode.
constexpr std::array<std::uint8_t, 8> kMagic = {0x89, 'P', 'O', 'S', 'D', 'B', '\r', '\n'};
constexpr std::size_t kPreambleBytes = 16;
constexpr std::size_t kEntryBytes = 16;
constexpr std::size_t kFooterBytes = 40;
constexpr int kHeaderLevel = 3;

Bytes preamble(std::uint32_t version) {
  ByteWriter out;
  out.raw(kMagic);
  out.fixed(version, 4);
  out.fixed(~version, 4);  // Tells a newer file from a damaged one.
  return out.take();
}

}  // namespace

bool starts_as_table(FileSystem& files, const std::string& path) {
  auto start = kMagic;
  return files.exists(path) && files.open(path)->read(0, start) == start.size() && start == kMagic;
}

bool starts_as_earlier_version(const File& file) {
  Bytes start(kPreambleBytes);
  start.resize(file.read(0, start));
  for (std::uint32_t version = 1; version < kFormatVersion; ++version) {
    if (start == preamble(version)) return true;
  }
  return false;
}

ContainerWriter::ContainerWriter(File& file, std::uint32_t version)
    : ContainerWriter(file, version, {}, {}) {}

ContainerWriter::ContainerWriter(File& file, std::uint32_t version, Written written,
                                 const std::function<void()>& before_chunk)
    : file_(file), end_(kPreambleBytes), written_(std::move(written)) {
  require(written_.digests.size() == written_.index.size() * sizeof(Digest));
  for (std::size_t chunk = 0; chunk < written_.index.size(); ++chunk) {
    before_chunk();
    require(written_.index[chunk].offset == end_ &&
            end_ + written_.index[chunk].stored_size <= file_.size());
    end_ += stored(chunk).size();
  }
  file_.truncate(written_.index.empty() ? 0 : end_);
  file_.write(0, preamble(version));
}

void ContainerWriter::append(const PackedChunk& chunk) {
  file_.write(end_, chunk.stored);
  written_.index.push_back({end_, static_cast<std::uint32_t>(chunk.stored.size()), chunk.raw_size,
                            checksum(chunk.stored, written_.index.size())});
  written_.digests.insert(written_.digests.end(), chunk.raw_digest.begin(), chunk.raw_digest.end());
  end_ += chunk.stored.size();
}

Bytes ContainerWriter::stored(std::size_t chunk) const {
  const IndexEntry& entry = written_.index[chunk];
  Bytes bytes(entry.stored_size);
  require(file_.read(entry.offset, bytes) == bytes.size() &&
          checksum(bytes, chunk) == entry.checksum);
  return bytes;
}

Bytes ContainerWriter::read_back(std::size_t chunk) const {
  return unpack(stored(chunk), written_.index.at(chunk).raw_size);
}

void ContainerWriter::finish(ByteView header) {
  const Digest digest = digest_of(written_.digests);
  append(pack(header, kHeaderLevel));
  ByteWriter out;
  for (const IndexEntry& entry : written_.index) {
    out.fixed(entry.stored_size, 4);
    out.fixed(entry.raw_size, 4);
    out.fixed(entry.checksum, 8);
  }
  out.fixed(written_.index.size(), 8);
  out.raw(digest);
  out.fixed(checksum(out.bytes()), 8);
  out.raw(kMagic);
  file_.write(end_, out.bytes());
}

Container::Container(std::unique_ptr<File> file, std::string name)
    : file_(std::move(file)),
      name_(std::move(name)),
      bytes_(file_->size()),
      version_(read_version()) {
  if (bytes_ < kPreambleBytes + kFooterBytes) damaged("it is cut short");
  const Bytes footer_bytes = read_exactly(bytes_ - kFooterBytes, kFooterBytes);
  ByteReader footer(footer_bytes);
  const std::uint64_t count = footer.fixed(8);
  std::ranges::copy(footer.raw(digest_.size()), digest_.begin());
  const std::uint64_t expected = footer.fixed(8);
  if (!std::ranges::equal(footer.rest(), kMagic)) damaged("it is cut short, or its end is damaged");
  if (count == 0 || count > (bytes_ - kPreambleBytes - kFooterBytes) / kEntryBytes) {
    damaged("its footer is damaged");
  }

  const std::uint64_t index_offset = bytes_ - kFooterBytes - count * kEntryBytes;
  const Bytes index_bytes = read_exactly(index_offset, count * kEntryBytes + 8 + digest_.size());
  if (checksum(index_bytes) != expected) damaged("its index fails its checksum");
  ByteReader in(index_bytes);
  index_.resize(count);
  std::uint64_t offset = kPreambleBytes;
  for (IndexEntry& entry : index_) {
    entry = {offset, static_cast<std::uint32_t>(in.fixed(4)),
             static_cast<std::uint32_t>(in.fixed(4)), in.fixed(8)};
    offset += entry.stored_size;
  }
  if (offset != index_offset) damaged("its length does not match its index");
}

std::uint32_t Container::read_version() const {
  const Bytes start = read_exactly(0, std::min<std::uint64_t>(bytes_, kPreambleBytes));
  const std::size_t known = std::min(start.size(), kMagic.size());
  if (start.empty()) throw DamagedFile(fmt::format("{}: is empty, not a posdb table", name_));
  if (!std::equal(start.data(), start.data() + known, kMagic.begin())) {
    throw DamagedFile(fmt::format("{}: is not a posdb table", name_));
  }
  if (start.size() < kPreambleBytes) damaged("it is cut short");
  const auto version =
      static_cast<std::uint32_t>(ByteReader(ByteView(start).subspan(known)).fixed(4));
  if (start != preamble(version) || version == 0) damaged("its version number is damaged");
  if (version > kFormatVersion) {
    throw DamagedFile(fmt::format(
        "{}: has format version {}, and this posdb reads up to version {}; use a newer posdb",
        name_, version, kFormatVersion));
  }
  return version;
}

Bytes Container::read(std::size_t chunk) const {
  assert(chunk < index_.size());
  const IndexEntry& entry = index_[chunk];
  const Bytes stored = read_exactly(entry.offset, entry.stored_size);
  if (checksum(stored, chunk) != entry.checksum) damaged(describe(chunk) + " fails its checksum");
  return unpack(stored, entry.raw_size);
}

Bytes Container::read_exactly(std::uint64_t offset, std::size_t size) const {
  Bytes bytes(size);
  if (file_->read(offset, bytes) != size) damaged("it was cut short while in use");
  return bytes;
}

std::string Container::describe(std::size_t chunk) const {
  return chunk == chunks() ? "its header" : fmt::format("chunk {}", chunk);
}

void Container::damaged(std::string_view what) const {
  throw DamagedFile(fmt::format("{}: {}; generate or copy the table again", name_, what));
}

}  // namespace posdb
