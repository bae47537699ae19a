#include "formats/table/blocks.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace posdb {
namespace {

constexpr Subset kLongGap = 256;

/// A point is told by its gap from the one before. The points of a frontier have much the same
/// size, and none includes another; so the low byte of a point says which gaps are likely to
/// follow, and a gap's symbol is its rank by that. Symbol 0 stands for every long gap.
struct GapCode {
  GapCode() {
    for (unsigned low = 0; low < 256; ++low) {
      std::array<std::uint32_t, kLongGap> order{};
      for (unsigned gap = 1; gap < kLongGap; ++gap) order[gap] = cost(low, gap) << 8 | gap;
      std::ranges::sort(order);
      for (unsigned symbol = 0; symbol < kLongGap; ++symbol) {
        gaps[low][symbol] = static_cast<std::uint8_t>(order[symbol]);
        symbols[low][gaps[low][symbol]] = static_cast<std::uint8_t>(symbol);
      }
    }
  }

  static std::uint32_t cost(unsigned low, unsigned gap) {
    const unsigned next = low + gap;
    const int growth = (next & low) == low && next < 256
                           ? 7
                           : std::min(7, std::abs(std::popcount(next) - std::popcount(low)));
    return gap << 2 * growth;
  }

  std::array<std::array<std::uint8_t, kLongGap>, 256> symbols{};
  std::array<std::array<std::uint8_t, kLongGap>, 256> gaps{};
};

const GapCode& gap_code() {
  static const GapCode kCode;
  return kCode;
}

}  // namespace

void BlockWriter::add(Mask occupied, const Frontiers& frontiers) {
  outline_.varint(occupied - std::exchange(previous_, occupied));
  for (const auto frontier : frontiers) add(frontier);
}

void BlockWriter::add(std::span<const Subset> frontier) {
  outline_.varint(frontier.size());
  if (frontier.empty()) return;
  outline_.varint(frontier[0]);
  const GapCode& code = gap_code();
  symbols_.resize(symbols_.size() + frontier.size() - 1);
  long_gaps_.resize(std::max(long_gaps_.size(), frontier.size()));
  std::uint8_t* symbol = symbols_.data() + symbols_.size() - (frontier.size() - 1);
  Subset* long_gap = long_gaps_.data();
  // Long gaps come in no order that a branch could learn.
  for (std::size_t i = 1; i < frontier.size(); ++i) {
    const Subset gap = frontier[i] - frontier[i - 1];
    const auto is_long = static_cast<Subset>(gap >= kLongGap);
    *symbol++ = code.symbols[frontier[i - 1] % 256][gap & (is_long - 1)];
    *long_gap = gap;
    long_gap += is_long;
  }
  for (const Subset gap : std::span(long_gaps_.data(), long_gap))
    put_varint(std::back_inserter(extras_), gap - kLongGap);
}

Bytes BlockWriter::finish() {
  ByteWriter out;
  out.varint(outline_.bytes().size());
  out.varint(extras_.size());
  out.raw(outline_.take());
  out.raw(extras_);
  out.raw(symbols_);
  previous_ = 0;
  extras_.clear();
  symbols_.clear();
  return out.take();
}

Blocks::Blocks(ByteView content) {
  ByteReader in(content);
  const std::size_t outline_bytes = in.length();
  const std::size_t extra_bytes = in.length();
  ByteReader outline(in.raw(outline_bytes));
  ByteReader extras(in.raw(extra_bytes));
  const GapCode& code = gap_code();
  points_.resize(in.rest().size() + outline_bytes / 2);
  Subset* out = points_.data();
  for (Mask occupied = 0; !outline.at_end();) {
    const auto gap = static_cast<Mask>(outline.varint((Mask{1} << kMaxMaskCells) - 1 - occupied));
    require(gap > 0 || occupied_.empty());
    occupied_.push_back(occupied += gap);
    for (int which = 0; which < 2; ++which) {
      if (const std::size_t size = outline.varint(); size > 0) {
        std::uint64_t point = outline.varint(UINT32_MAX);
        *out++ = static_cast<Subset>(point);
        for (const std::uint8_t symbol : in.raw(size - 1)) {
          point +=
              symbol == 0 ? kLongGap + extras.varint(UINT32_MAX) : code.gaps[point % 256][symbol];
          *out++ = static_cast<Subset>(point);
        }
        require(point >> std::popcount(occupied) == 0);
      }
      starts_.push_back(static_cast<std::uint32_t>(out - points_.data()));
    }
  }
  require(in.at_end() && extras.at_end());
  points_.resize(starts_.back());
}

}  // namespace posdb
