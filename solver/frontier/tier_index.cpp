#include "solver/frontier/tier_index.h"

#include "solver/runtime/parallel.h"

namespace posdb::frontier {

TierIndex::TierIndex(const SymmetryGroup& group, int cells, int stones, MemoryBudget& budget)
    : stones_(stones),
      words_(budget, std::size_t{1} << std::max(0, cells - 6)),
      blocks_(budget, 0) {
  constexpr std::size_t kGrain = 1 << 10;
  std::array<std::uint64_t, 7> of_size{};
  for (Mask low = 0; low < Mask{1} << std::min(cells, 6); ++low)
    of_size[std::popcount(low)] |= std::uint64_t{1} << low;
  const auto mask_at = [](std::size_t word, std::uint64_t bits) {
    return static_cast<Mask>(64 * word + std::countr_zero(bits));
  };

  parallel_ranges(words_.size(), kGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t word = begin; word < end; ++word) {
      const int missing = stones - std::popcount(word);
      if (missing < 0 || missing > 6) continue;
      std::uint64_t present = 0;
      for (std::uint64_t bits = of_size[missing]; bits != 0; bits &= bits - 1) {
        if (group.is_canonical(mask_at(word, bits))) present |= bits & -bits;
      }
      words_[word] = {present, static_cast<std::size_t>(std::popcount(present))};
    }
  });
  std::size_t count = 0;
  for (Word& word : words_) count += std::exchange(word.before, count);
  blocks_.resize(count);
  parallel_ranges(words_.size(), 16 * kGrain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t word = begin; word < end; ++word) {
      Mask* next = blocks_.data() + words_[word].before;
      for (std::uint64_t bits = words_[word].present; bits != 0; bits &= bits - 1)
        *next++ = mask_at(word, bits);
    }
  });
}

}  // namespace posdb::frontier
