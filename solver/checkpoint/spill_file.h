#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "formats/io/file_system.h"

namespace posdb {

/// Some bytes of a work file.
struct FilePiece {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

void write_pieces(ByteWriter& out, std::span<const FilePiece> pieces);
/// Throws Malformed.
std::vector<FilePiece> read_pieces(ByteReader& in);

/// A file of pieces, in any order. It is made only when there is one to write. Thread-safe, but for
/// `reopen`.
class SpillFile {
 public:
  using Piece = FilePiece;
  using Open = std::function<std::unique_ptr<File>()>;

  explicit SpillFile(Open open) : open_(std::move(open)) {}

  /// Goes on after pieces that the file already has. Throws Malformed if it is too short for them.
  void reopen(std::span<const Piece> pieces);

  Piece append(ByteView bytes);
  void sync();

  /// Reads any part of a piece.
  void read(std::uint64_t offset, std::span<std::uint8_t> into) const;

 private:
  Open open_;
  std::mutex mutex_;
  std::unique_ptr<File> file_;
  std::uint64_t end_ = 0;
};

}  // namespace posdb
