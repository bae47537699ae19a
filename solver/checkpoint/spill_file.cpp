#include "solver/checkpoint/spill_file.h"

#include <algorithm>
#include <utility>

#include "formats/table/chunk.h"
#include "posdb/error.h"

namespace posdb {

void write_pieces(ByteWriter& out, std::span<const FilePiece> pieces) {
  out.each(pieces, [&](const FilePiece& piece) {
    out.varint(piece.offset);
    out.varint(piece.size);
    out.fixed(piece.checksum, 8);
  });
}

std::vector<FilePiece> read_pieces(ByteReader& in) {
  return in.each([&] { return FilePiece{in.varint(), in.varint(), in.fixed(8)}; });
}

void SpillFile::reopen(std::span<const Piece> pieces) {
  file_ = open_();
  const std::uint64_t size = file_->size();
  for (const Piece& piece : pieces) {
    require(piece.offset <= size && piece.size <= size - piece.offset);
    end_ = std::max(end_, piece.offset + piece.size);
  }
}

SpillFile::Piece SpillFile::append(ByteView bytes) {
  const std::uint64_t sum = checksum(bytes);
  const std::scoped_lock lock(mutex_);
  if (!file_) file_ = open_();
  file_->write(end_, bytes);
  return {std::exchange(end_, end_ + bytes.size()), bytes.size(), sum};
}

void SpillFile::sync() {
  std::unique_lock lock(mutex_);
  if (!file_) return;
  lock.unlock();  // Others may append meanwhile.
  file_->sync();
}

void SpillFile::read(std::uint64_t offset, std::span<std::uint8_t> into) const {
  if (file_->read(offset, into) != into.size())
    throw FileError("the job's spill file was cut short while in use");
}

}  // namespace posdb
