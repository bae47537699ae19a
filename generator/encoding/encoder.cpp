#include "generator/encoding/encoder.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

namespace posdb {
namespace {

/// The sites whose states have a bit: the first is Left's stone, and the second Right's.
CellSet cells_with_bit(const Position& position, int bit) {
  static_assert(kLeft == 1 && kRight == 2 && std::endian::native == std::endian::little);
  std::array<std::uint64_t, CellSet::kWords> words{};
  const std::size_t sites = position.size();
  for (std::size_t first = 0; first < sites; first += 64) {
    const std::size_t end = std::min(sites, first + 64);
    std::uint64_t word = 0;
    std::size_t site = first;
    // A product gathers one bit of each of four states at bits 48 to 51.
    for (std::uint64_t four = 0; site + 4 <= end; site += 4) {
      std::memcpy(&four, &position[site], sizeof four);
      word |= (four >> bit & 0x0001'0001'0001'0001) * 0x0001'0002'0004'0008 >> 48 << site % 64;
    }
    for (; site < end; ++site) word |= (std::uint64_t{position[site]} >> bit & 1) << site % 64;
    words[first / 64] = word;
  }
  return std::bit_cast<CellSet>(words);
}

}  // namespace

Bitboards Encoder::encode(const Position& position) const {
  assert(std::ssize(position) == sites());
  if (const SiteKind site_kind = kind();
      site_kind == SiteKind::Cell || site_kind == SiteKind::SharedCell) {
    return {cells_with_bit(position, 0), cells_with_bit(position, 1)};
  }
  Bitboards boards;
  for (int site = 0, count = sites(); site < count; ++site) set(boards, site, position[site]);
  return boards;
}

Position Encoder::decode(const Bitboards& boards) const {
  Position position(sites());
  for (int site = 0, count = sites(); site < count; ++site) position[site] = get(boards, site);
  return position;
}

int Encoder::stones(const Position& position) const {
  const SiteKind site_kind = kind();
  int count = 0;
  for (const State state : position) count += stones_in(site_kind, state);
  return count;
}

int Encoder::max_stones() const {
  int count = 0;
  for (int site = 0; site < sites(); ++site) {
    count += stones_in(kind(), static_cast<State>(states(site) - 1));
  }
  return count;
}

}  // namespace posdb
