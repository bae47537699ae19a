#include <fmt/format.h>

#include <bit>
#include <utility>

#include "generator/encoding/encoder.h"
#include "generator/encoding/tier_counts.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// `left` has the occupied cells, and `right` a binary field for each cell's colour, less one:
///
///     C . B              cell    2  1  0
///                        left    1  0  1
///                       right   01 00 10
class ColourEncoder final : public Encoder {
 public:
  ColourEncoder(int cells, int colours)
      : cells_(cells),
        colours_(colours),
        width_(std::bit_width(static_cast<unsigned>(colours - 1))) {
    if (cells * width_ > kMaxSites)
      throw InputError(fmt::format("with {} colours, {} sites are too many; the limit is {}",
                                   colours, cells, kMaxSites / width_));
  }

  SiteKind kind() const override { return SiteKind::Coloured; }
  int sites() const override { return cells_; }
  int states(int /*site*/) const override { return colours_ + 1; }

  State get(const Bitboards& boards, int site) const override {
    if (!boards.left.contains(site)) return kEmpty;
    int field = 0;
    for (int bit = 0; bit < width_; ++bit)
      field |= static_cast<int>(boards.right.contains(site * width_ + bit)) << bit;
    return static_cast<State>(field + 1);
  }

  void set(Bitboards& boards, int site, State state) const override {
    state == kEmpty ? boards.left.erase(site) : boards.left.insert(site);
    for (int bit = site * width_, field = std::max(0, state - 1); bit < (site + 1) * width_;
         ++bit, field /= 2)
      field % 2 == 0 ? boards.right.erase(bit) : boards.right.insert(bit);
  }

  std::uint64_t tier_size(int stones) const override {
    subsets(stones).tier_size(stones, width_ * stones);  // It throws if they might be too many.
    return subsets(stones).tier_size(stones, 0) * colourings(stones);
  }

  /// A rank chooses the occupied cells, and then its digits colour them.
  void enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                 const Visitor& visit) const override {
    if (begin >= end) return;
    const TierCounts counts = subsets(stones);
    const std::uint64_t each = colourings(stones);
    std::vector<int> occupied = counts.unrank(stones, begin / each);
    for (std::uint64_t rank = begin; rank < end; ++rank) {
      if (rank > begin && rank % each == 0) counts.advance(occupied);
      Bitboards boards;
      std::uint64_t digits = rank % each;
      for (int site = 0; site < cells_; ++site) {
        if (occupied[site] != 0)
          set(boards, site,
              static_cast<State>(1 + std::exchange(digits, digits / colours_) % colours_));
      }
      visit(boards);
    }
  }

 private:
  TierCounts subsets(int stones) const { return {std::vector<int>(cells_, 1), stones}; }
  std::uint64_t colourings(int stones) const {
    return stones == 0 ? 1 : colours_ * colourings(stones - 1);
  }

  int cells_;
  int colours_;
  int width_;
};

}  // namespace

std::unique_ptr<const Encoder> make_colour_encoder(int cells, int colours) {
  return std::make_unique<ColourEncoder>(cells, colours);
}

}  // namespace posdb
