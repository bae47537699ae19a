#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>

#include "generator/encoding/cell_set.h"
#include "generator/encoding/hashing.h"
#include "generator/encoding/move.h"

namespace posdb {

/// A position packed for speed: a bitboard, or plane, for each binary digit of a site's state. With
/// two kinds of stone, the planes are simply Left's stones and Right's:
///
///     X . O              cell  5 4 3 2 1 0
///     . X .           plane 0  0 1 0 0 0 1
///                     plane 1  0 0 0 1 0 0
template <std::size_t Words, std::size_t Planes>
struct Bitboards {
  using Sites = Cells<Words>;

  static constexpr bool fits(int sites, int states) {
    return sites <= Sites::kCapacity && states <= 1 << Planes;
  }

  static Bitboards of(std::span<const State> position) {
    static_assert(std::endian::native == std::endian::little);
    assert(std::ssize(position) <= Sites::kCapacity);
    std::array<std::array<std::uint64_t, Words>, Planes> words{};
    const auto put = [&](std::size_t site, std::uint64_t four) {
      // A product gathers one bit of each of four states at bits 48 to 51.
      for (std::size_t plane = 0; plane < Planes; ++plane)
        words[plane][site / 64 % Words] |=
            (four >> plane & 0x0001'0001'0001'0001) * 0x0001'0002'0004'0008 >> 48 << site % 64;
    };
    std::size_t site = 0;
    for (std::uint64_t four = 0; site + 4 <= position.size(); site += 4) {
      std::memcpy(&four, &position[site], sizeof four);
      put(site, four);
    }
    for (; site < position.size(); ++site) put(site, position[site]);
    return std::bit_cast<Bitboards>(words);
  }

  State at(int site) const {
    State state = 0;
    for (std::size_t plane = 0; plane < Planes; ++plane)
      state |= static_cast<State>(planes[plane].contains(site)) << plane;
    return state;
  }

  void set(int site, State state) {
    for (std::size_t plane = 0; plane < Planes; ++plane)
      (state >> plane & 1) != 0 ? planes[plane].insert(site) : planes[plane].erase(site);
  }

  Bitboards after(const Move& move) const {
    Bitboards next = *this;
    for (const auto [site, to] : move) next.set(site, to);
    return next;
  }

  Sites occupied() const {
    Sites sites;
    for (const Sites& plane : planes) sites |= plane;
    return sites;
  }

  /// The sites that are in one of some states. Those past the end of the board count as empty.
  Sites sites_in(States states) const {
    Sites found;
    for (; states != 0; states &= states - 1) {
      const int state = std::countr_zero(states);
      Sites alike = ~Sites{};
      for (std::size_t plane = 0; plane < Planes; ++plane)
        alike &= (state >> plane & 1) != 0 ? planes[plane] : ~planes[plane];
      found |= alike;
    }
    return found;
  }

  /// With all other sites empty.
  Bitboards within(const Sites& sites) const {
    Bitboards part = *this;
    for (Sites& plane : part.planes) plane &= sites;
    return part;
  }

  /// The high bits are the best.
  std::uint64_t hash(std::uint64_t seed = 0) const {
    for (const Sites& plane : planes) {
      for (std::size_t i = 0; i < Words; ++i)
        seed = ((seed ^ seed >> 29) + plane.word(i)) * kGoldenRatio;
    }
    return seed;
  }

  bool operator==(const Bitboards&) const = default;

  std::array<Sites, Planes> planes;
};

// A game is packed into the first of these that fits it.
using SmallBoards = Bitboards<1, 2>;
using MediumBoards = Bitboards<2, 3>;
using LargeBoards = Bitboards<CellSet::kWords, 5>;

}  // namespace posdb
