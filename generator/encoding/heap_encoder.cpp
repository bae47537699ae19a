#include <fmt/format.h>

#include <bit>
#include <cassert>

#include "generator/encoding/encoder.h"
#include "generator/encoding/tier_counts.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// Each heap is a binary field of `left`, as wide as its largest size needs:
///
///     nim:3,4,5 at 1,0,4        bit   7 6 5  4 3 2  1 0
///                              left   1 0 0  0 0 0  0 1
class HeapEncoder final : public Encoder {
 public:
  explicit HeapEncoder(const std::vector<int>& heaps) : heaps_(heaps) {
    for (const int heap : heaps) {
      offsets_.push_back(offsets_.back() +
                         static_cast<int>(std::bit_width(static_cast<unsigned>(heap))));
    }
    if (offsets_.back() > kMaxSites) {
      throw InputError(fmt::format("the heaps need {} binary digits in all; the limit is {}",
                                   offsets_.back(), kMaxSites));
    }
  }

  SiteKind kind() const override { return SiteKind::Heap; }
  int sites() const override { return static_cast<int>(heaps_.size()); }
  int states(int site) const override { return heaps_[site] + 1; }

  State get(const Bitboards& boards, int site) const override {
    int size = 0;
    for (int bit = offsets_[site + 1] - 1; bit >= offsets_[site]; --bit) {
      size = 2 * size + static_cast<int>(boards.left.contains(bit));
    }
    return static_cast<State>(size);
  }

  void set(Bitboards& boards, int site, State state) const override {
    assert(state <= heaps_[site]);
    for (int bit = offsets_[site]; bit < offsets_[site + 1]; ++bit, state /= 2) {
      boards.left.erase(bit);
      if (state % 2 != 0) boards.left.insert(bit);
    }
  }

  std::uint64_t tier_size(int stones) const override {
    return TierCounts(heaps_, stones).tier_size(stones, 0);
  }

  void enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                 const Visitor& visit) const override {
    if (begin >= end) return;
    const TierCounts counts(heaps_, stones);
    for (auto heaps = counts.unrank(stones, begin); begin < end; ++begin, counts.advance(heaps)) {
      Bitboards boards;
      for (int site = 0; site < sites(); ++site) set(boards, site, static_cast<State>(heaps[site]));
      visit(boards);
    }
  }

 private:
  std::vector<int> heaps_;
  std::vector<int> offsets_ = {0};
};

}  // namespace

std::unique_ptr<const Encoder> make_heap_encoder(const std::vector<int>& heaps) {
  return std::make_unique<HeapEncoder>(heaps);
}

}  // namespace posdb
