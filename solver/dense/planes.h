#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "formats/io/file_system.h"
#include "solver/dense/kernel.h"
#include "solver/runtime/buffer.h"

namespace posdb::dense {

/// Some truth tables of one size for each of many rows, in memory or in a file. They start as
/// zeros. Threads may read and write different rows at once.
class Planes {
 public:
  /// If `file` is null, they are in memory.
  Planes(std::size_t planes, std::size_t rows, std::size_t words, MemoryBudget& budget,
         std::unique_ptr<File> file = nullptr);

  std::size_t size() const { return size_; }
  std::size_t plane_bytes() const { return plane_words_ * sizeof(Word); }
  std::size_t bytes() const { return size_ * plane_bytes(); }
  bool is_in_memory() const { return file_ == nullptr; }

  /// Only in memory.
  Word* row(std::size_t plane, std::size_t row) const { return &planes_[plane][row * words_]; }
  /// Some words of a plane, from the start of a row on. They may be put in `spare`.
  const Word* read(std::size_t plane, std::size_t first_word, std::size_t words,
                   Word* spare) const {
    return is_in_memory() ? &planes_[plane][first_word]
                          : read_file(plane, first_word, words, spare);
  }
  void write(std::size_t plane, std::size_t first_word, std::span<const Word> words);

  /// Only in memory.
  void add_plane();
  void spill(std::unique_ptr<File> file);

  /// These copy the first so many planes to a place in a file, or from it, and give their checksum.
  /// `load` throws Malformed if the file is too short.
  std::uint64_t save(std::size_t count, File& file, std::uint64_t start) const;
  std::uint64_t load(std::size_t count, const File& file, std::uint64_t start);

 private:
  const Word* read_file(std::size_t plane, std::size_t first_word, std::size_t words,
                        Word* spare) const;
  /// Calls `visit(plane, first word, words, offset in a file)` on all threads, and combines what it
  /// gives.
  template <class Visit>
  std::uint64_t each_piece(std::size_t count, std::uint64_t start, Visit visit) const;

  std::size_t size_ = 0;
  std::size_t words_;
  std::size_t plane_words_;
  MemoryBudget& budget_;
  std::vector<Buffer<Word>> planes_;
  std::unique_ptr<File> file_;
  mutable std::mutex writing_;
};

}  // namespace posdb::dense
