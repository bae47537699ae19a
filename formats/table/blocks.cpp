#include "formats/table/blocks.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace posdb {
namespace {

/// A chunk's streams. After a long gap, a point is told by how many pages of 256 it has moved on,
/// and by its low byte.
enum Stream : std::uint8_t { kOutline, kSymbols, kPages, kLowBytes };

constexpr Subset kLongGap = 256;

/// A point is told by its gap from the one before. The points of a frontier have much the same
/// size, and none includes another; so the low byte of a point says which gaps are likely to
/// follow, and a gap's symbol is its rank by that. Symbol 0 stands for every long gap.
struct GapCode {
  GapCode() {
    for (unsigned low = 0; low < 256; ++low) {
      std::array<std::uint64_t, kLongGap> order{};
      for (unsigned gap = 1; gap < kLongGap; ++gap) order[gap] = cost(low, gap) << 8 | gap;
      std::ranges::sort(order);
      for (unsigned symbol = 0; symbol < kLongGap; ++symbol) {
        gaps[low][symbol] = static_cast<std::uint8_t>(order[symbol]);
        symbols[low][gaps[low][symbol]] = static_cast<std::uint8_t>(symbol);
      }
    }
  }

  /// Fitted to four in a row on 5x5.
  static std::uint64_t cost(unsigned low, unsigned gap) {
    const unsigned next = low + gap;
    if (next < 256 && (next & low) == low) return std::uint64_t{1} << 52;
    return std::uint64_t{gap} * gap
           << (3 * std::abs(std::popcount(next) - std::popcount(low)) + std::popcount(next ^ low));
  }

  std::array<std::array<std::uint8_t, kLongGap>, 256> symbols{};
  std::array<std::array<std::uint8_t, kLongGap>, 256> gaps{};
};

std::uint8_t* extend(Bytes& stream, std::size_t bytes) {
  stream.resize(stream.size() + bytes);
  return stream.data() + stream.size() - bytes;
}

const GapCode& gap_code() {
  static const GapCode kCode;
  return kCode;
}

}  // namespace

void BlockWriter::add(Mask occupied, const Frontiers& frontiers) {
  assert(previous_ == 0 ||
         (occupied > previous_ && std::popcount(occupied) == std::popcount(previous_)));
  put_varint(std::back_inserter(streams_[kOutline]), occupied - std::exchange(previous_, occupied));
  for (const auto frontier : frontiers) add(frontier);
}

void BlockWriter::add(std::span<const Subset> frontier) {
  constexpr std::size_t kLongestPage = 4;
  put_varint(std::back_inserter(streams_[kOutline]), frontier.size());
  if (frontier.empty()) return;
  put_varint(std::back_inserter(streams_[kOutline]), frontier[0]);

  const GapCode& code = gap_code();
  jumps_.resize(std::max(jumps_.size(), frontier.size()));
  std::uint8_t* symbol = extend(streams_[kSymbols], frontier.size() - 1);
  std::uint32_t* jump = jumps_.data();
  // Long gaps come in no order that a branch could learn.
  for (std::uint32_t i = 1; i < frontier.size(); ++i) {
    const Subset gap = frontier[i] - frontier[i - 1];
    const auto is_long = static_cast<Subset>(gap >= kLongGap);
    *symbol++ = code.symbols[frontier[i - 1] % 256][gap & (is_long - 1)];
    *jump = i;
    jump += is_long;
  }
  const std::span jumps(jumps_.data(), jump);
  std::uint8_t* low = extend(streams_[kLowBytes], jumps.size());
  std::uint8_t* pages = extend(streams_[kPages], kLongestPage * jumps.size());
  for (const std::uint32_t i : jumps) {
    *low++ = static_cast<std::uint8_t>(frontier[i]);
    pages = put_varint(pages, frontier[i] / 256 - frontier[i - 1] / 256);
  }
  streams_[kPages].resize(pages - streams_[kPages].data());
}

ChunkContent BlockWriter::finish() {
  ByteWriter out;
  std::vector<std::size_t> breaks;
  for (Bytes& stream : streams_) {
    breaks.push_back(out.bytes().size());
    out.sized(stream);
    stream.clear();
  }
  previous_ = 0;
  return {out.take(), std::move(breaks)};
}

Blocks::Blocks(ByteView content) {
  ByteReader in(content);
  ByteReader outline(in.sized());
  ByteReader symbols(in.sized());
  ByteReader pages(in.sized());
  ByteReader low_bytes(in.sized());
  const GapCode& code = gap_code();
  points_.resize(symbols.rest().size() + outline.rest().size() / 2);
  Subset* out = points_.data();
  for (Mask occupied = 0; !outline.at_end();) {
    const auto gap = static_cast<Mask>(outline.varint((Mask{1} << kMaxMaskCells) - 1 - occupied));
    require(gap > 0 || occupied_.empty());
    occupied_.push_back(occupied += gap);
    for (int which = 0; which < 2; ++which) {
      if (const std::size_t size = outline.varint(); size > 0) {
        std::uint64_t point = outline.varint(UINT32_MAX);
        *out++ = static_cast<Subset>(point);
        for (const std::uint8_t symbol : symbols.raw(size - 1)) {
          if (symbol != 0) {
            point += code.gaps[point % 256][symbol];
          } else {
            const std::uint64_t page = pages.varint(UINT32_MAX / 256);
            require(page > 0);
            point = (point / 256 + page) * 256 + low_bytes.raw(1)[0];
          }
          *out++ = static_cast<Subset>(point);
        }
        require(point >> std::popcount(occupied) == 0);
      }
      starts_.push_back(static_cast<std::uint32_t>(out - points_.data()));
    }
  }
  require(in.at_end() && symbols.at_end() && pages.at_end() && low_bytes.at_end());
  points_.resize(starts_.back());
}

}  // namespace posdb
