#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/io/file_system.h"
#include "formats/table/chunk.h"

// The container of a table file: numbered zstd chunks, every byte under a checksum. It knows
// nothing of games. docs/format.md specifies it.
//
//     | preamble | data chunks ... | header chunk | index | footer |

namespace posdb {

/// The version that is written. All earlier ones are read too.
inline constexpr std::uint32_t kFormatVersion = 3;

/// Whether a file is there that begins as a table does, even if it is damaged further on.
bool starts_as_table(FileSystem& files, const std::string& path);

/// Whether a file begins as a table of a version that is no longer written.
bool starts_as_earlier_version(const File& file);

struct IndexEntry {
  std::uint64_t offset = 0;
  std::uint32_t stored_size = 0;
  std::uint32_t raw_size = 0;
  std::uint64_t checksum = 0;
};

/// Writes a container from the start of a file. Not thread-safe.
class ContainerWriter {
 public:
  /// The chunks so far.
  struct Written {
    std::vector<IndexEntry> index;
    Bytes digests;
  };

  ContainerWriter(File& file, std::uint32_t version);

  /// Goes on after chunks that the file already has. Throws Malformed if they are not intact.
  /// Reading them all can take minutes, so `before_chunk` is called for each, and may throw.
  ContainerWriter(File& file, std::uint32_t version, Written written,
                  const std::function<void()>& before_chunk);

  /// What it takes to go on from the chunks so far, once `file` is synced.
  const Written& written() const { return written_; }
  File& file() const { return file_; }

  void append(const PackedChunk& chunk);

  /// A chunk's content, from the file; or it throws Malformed. Thread-safe while nothing is being
  /// appended.
  Bytes read_back(std::size_t chunk) const;

  /// Writes the header and all that follows it.
  void finish(ByteView header);

 private:
  Bytes stored(std::size_t chunk) const;

  File& file_;
  std::uint64_t end_ = 0;
  Written written_;
};

/// Reads a container's chunks on demand. Thread-safe. Whatever is wrong throws DamagedFile.
class Container {
 public:
  /// Checks the preamble, the footer and the index. `name` is for messages.
  Container(std::unique_ptr<File> file, std::string name);

  const std::string& name() const { return name_; }
  std::uint32_t version() const { return version_; }
  std::uint64_t bytes() const { return bytes_; }
  const Digest& digest() const { return digest_; }

  /// The data chunks, which leave out the header.
  std::size_t chunks() const { return index_.size() - 1; }

  /// Returns `decode_bytes` of a chunk's content, and names the chunk if that throws Malformed.
  template <class Decode>
  auto decode(std::size_t chunk, Decode decode_bytes) const {
    try {
      return decode_bytes(read(chunk));
    } catch (const Malformed&) {
      damaged(describe(chunk) + " is malformed");
    }
  }
  template <class Decode>
  auto decode_header(Decode decode_bytes) const {
    return decode(chunks(), decode_bytes);
  }

  [[noreturn]] void damaged(std::string_view what) const;

 private:
  Bytes read(std::size_t chunk) const;
  Bytes read_exactly(std::uint64_t offset, std::size_t size) const;
  std::string describe(std::size_t chunk) const;
  std::uint32_t read_version() const;

  std::unique_ptr<File> file_;
  std::string name_;
  std::uint64_t bytes_;
  std::uint32_t version_;
  Digest digest_{};
  std::vector<IndexEntry> index_;
};

}  // namespace posdb
