#pragma once

#include <bit>

#include "generator/symmetry/line_symmetries.h"
#include "solver/runtime/buffer.h"

namespace posdb::frontier {

/// The blocks of a tier: one set of `stones` cells from each orbit, numbered in rising order.
class TierIndex {
 public:
  /// Uses all threads.
  TierIndex(const SymmetryGroup& group, int cells, int stones, MemoryBudget& budget);

  static double bytes_needed(int cells, double blocks) {
    return 0x1p-6 * sizeof(Word) * (Mask{1} << cells) + sizeof(Mask) * blocks;
  }

  int stones() const { return stones_; }
  std::span<const Mask> blocks() const { return blocks_.span(); }

  const void* entry(Mask block) const { return &words_[block / 64]; }
  std::size_t number(Mask block) const {
    const Word& word = words_[block / 64];
    return word.before + std::popcount(word.present & ((std::uint64_t{1} << block % 64) - 1));
  }

 private:
  /// 64 masks: which are blocks, and how many blocks come before them.
  struct Word {
    std::uint64_t present;
    std::size_t before;
  };

  int stones_;
  Buffer<Word> words_;
  Buffer<Mask> blocks_;
};

}  // namespace posdb::frontier
