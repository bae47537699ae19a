#include <algorithm>
#include <bit>
#include <cassert>

#include "generator/encoding/encoder.h"
#include "generator/encoding/tier_counts.h"

namespace posdb {
namespace {

/// One bit for each cell on each side's bitboard:
///
///     X . O              cell  5 4 3 2 1 0
///     . X .              left  0 1 0 0 0 1
///                       right  0 0 0 1 0 0
///
/// Within a tier, the high bits of a rank choose the occupied cells and the low bits colour them.
class CellEncoder final : public Encoder {
 public:
  CellEncoder(SiteKind kind, int cells) : kind_(kind), cells_(cells) {}

  SiteKind kind() const override { return kind_; }
  int sites() const override { return cells_; }
  int states(int /*site*/) const override { return kind_ == SiteKind::Cell ? 3 : 2; }

  State get(const Bitboards& boards, int site) const override {
    if (boards.left.contains(site)) return kLeft;
    return boards.right.contains(site) ? kRight : kEmpty;
  }

  void set(Bitboards& boards, int site, State state) const override {
    boards.left.erase(site);
    boards.right.erase(site);
    if (state != kEmpty) (state == kLeft ? boards.left : boards.right).insert(site);
  }

  std::uint64_t tier_size(int stones) const override {
    return counts(stones).tier_size(stones, colour_bits(stones));
  }

  void enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                 const Visitor& visit) const override {
    assert(end <= tier_size(stones));
    if (begin >= end) return;
    const TierCounts subsets = counts(stones);
    const int bits = colour_bits(stones);
    std::vector<int> spread = subsets.unrank(stones, begin >> bits);
    std::vector<int> occupied;
    for (; begin < end; subsets.advance(spread)) {
      occupied.clear();
      for (int cell = 0; cell < cells_; ++cell) {
        if (spread[cell] != 0) occupied.push_back(cell);
      }
      const std::uint64_t first = begin & ((std::uint64_t{1} << bits) - 1);
      const std::uint64_t count = std::min(end - begin, (std::uint64_t{1} << bits) - first);
      colour(occupied, first, first + count, visit);
      begin += count;
    }
  }

 private:
  TierCounts counts(int stones) const { return {std::vector<int>(cells_, 1), stones}; }
  int colour_bits(int stones) const { return kind_ == SiteKind::Cell ? stones : 0; }

  /// Visits colourings in Gray code order, so that each step recolours one stone.
  static void colour(const std::vector<int>& cells, std::uint64_t begin, std::uint64_t end,
                     const Visitor& visit) {
    Bitboards boards{.left = CellSet::of(cells), .right = {}};
    const auto recolour = [&](int i) {
      boards.left.flip(cells[i]);
      boards.right.flip(cells[i]);
    };
    for (std::uint64_t gray = begin ^ begin >> 1; gray != 0; gray &= gray - 1) {
      recolour(std::countr_zero(gray));
    }
    visit(boards);
    for (std::uint64_t rank = begin + 1; rank < end; ++rank) {
      recolour(std::countr_zero(rank));
      visit(boards);
    }
  }

  SiteKind kind_;
  int cells_;
};

}  // namespace

std::unique_ptr<const Encoder> make_cell_encoder(SiteKind kind, int cells) {
  return std::make_unique<CellEncoder>(kind, cells);
}

}  // namespace posdb
