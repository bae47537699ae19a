#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "solver/dense/kernel.h"
#include "solver/runtime/buffer.h"
#include "solver/runtime/vectorised.h"

namespace posdb::dense {

inline constexpr std::size_t kWordsInLine = 8;  ///< Of the cache.

/// The bits that two tables both have.
inline std::uint64_t count_common_bits(const Word* a, const Word* b, std::size_t words) {
  std::uint64_t count = 0;
  vectorised([&] {
    std::uint64_t sum = 0;
    for (std::size_t w = 0; w < words; ++w) sum += std::popcount(a[w] & b[w]);
    count = sum;
  });
  return count;
}

inline std::uint64_t count_bits(const Word* table, std::size_t words) {
  return count_common_bits(table, table, words);
}

/// A thread's own truth tables, each large enough for any block at hand.
class Tables {
 public:
  Tables(std::size_t count, std::size_t words, MemoryBudget& budget)
      : words_(budget, count * words + 2 * kWordsInLine), tables_(count) {
    // No vector straddles two cache lines, and no other thread's data shares one.
    const std::size_t first =
        -reinterpret_cast<std::uintptr_t>(words_.data()) / sizeof(Word) % kWordsInLine;
    for (std::size_t i = 0; i < count; ++i) tables_[i] = &words_[first + i * words];
  }

  Word* operator[](std::size_t i) const { return tables_[i]; }
  Word* const* data() const { return tables_.data(); }

  void clear(std::size_t count, std::size_t words) const {
    for (std::size_t i = 0; i < count; ++i) std::fill_n(tables_[i], words, 0);
  }

 private:
  Buffer<Word> words_;
  std::vector<Word*> tables_;
};

}  // namespace posdb::dense
