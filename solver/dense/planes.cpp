#include "solver/dense/planes.h"

#include <atomic>
#include <cassert>

#include "solver/runtime/parallel.h"

namespace posdb::dense {
namespace {

std::span<std::uint8_t> as_bytes(Word* words, std::size_t count) {
  return {reinterpret_cast<std::uint8_t*>(words), count * sizeof(Word)};
}
ByteView as_bytes(const Word* words, std::size_t count) {
  return {reinterpret_cast<const std::uint8_t*>(words), count * sizeof(Word)};
}

}  // namespace

Planes::Planes(std::size_t planes, std::size_t rows, std::size_t words, MemoryBudget& budget,
               std::unique_ptr<File> file)
    : words_(words), plane_words_(rows * words), budget_(budget), file_(std::move(file)) {
  if (is_in_memory()) {
    while (size_ < planes) add_plane();
  } else {
    size_ = planes;
    file_->truncate(bytes());
  }
}

void Planes::add_plane() {
  assert(is_in_memory());
  planes_.emplace_back(budget_, plane_words_);
  ++size_;
}

const Word* Planes::read_file(std::size_t plane, std::size_t first_word, std::size_t words,
                              Word* spare) const {
  require(file_->read((plane * plane_words_ + first_word) * sizeof(Word), as_bytes(spare, words)) ==
          words * sizeof(Word));
  return spare;
}

void Planes::write(std::size_t plane, std::size_t first_word, std::span<const Word> words) {
  if (is_in_memory()) {
    std::ranges::copy(words, &planes_[plane][first_word]);
    return;
  }
  const std::scoped_lock lock(writing_);
  file_->write((plane * plane_words_ + first_word) * sizeof(Word),
               as_bytes(words.data(), words.size()));
}

template <class Visit>
std::uint64_t Planes::each_piece(std::size_t count, std::uint64_t start, Visit visit) const {
  constexpr std::size_t kPiece = 1 << 15;
  const std::size_t pieces = (plane_words_ + kPiece - 1) / kPiece;
  std::atomic<std::uint64_t> sum = 0;
  parallel_each(count * pieces, [&](std::size_t i) {
    const std::size_t plane = i / pieces;
    const std::size_t first = i % pieces * kPiece;
    std::vector<Word> spare(std::min(kPiece, plane_words_ - first));
    sum += visit(plane, first, std::span(spare),
                 start + (plane * plane_words_ + first) * sizeof(Word));
  });
  return sum;
}

std::uint64_t Planes::save(std::size_t count, File& file, std::uint64_t start) const {
  return each_piece(
      count, start,
      [&](std::size_t plane, std::size_t first, std::span<Word> spare, std::uint64_t offset) {
        const ByteView bytes =
            as_bytes(read(plane, first, spare.size(), spare.data()), spare.size());
        const std::uint64_t sum = checksum(bytes, offset);
        const std::scoped_lock lock(writing_);
        file.write(offset, bytes);
        return sum;
      });
}

std::uint64_t Planes::load(std::size_t count, const File& file, std::uint64_t start) {
  return each_piece(
      count, start,
      [&](std::size_t plane, std::size_t first, std::span<Word> spare, std::uint64_t offset) {
        const std::span<std::uint8_t> bytes = as_bytes(spare.data(), spare.size());
        require(file.read(offset, bytes) == bytes.size());
        write(plane, first, spare);
        return checksum(bytes, offset);
      });
}

void Planes::spill(std::unique_ptr<File> file) {
  save(size_, *file, 0);
  file_ = std::move(file);
  planes_.clear();
}

}  // namespace posdb::dense
