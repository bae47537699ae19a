#pragma once

#include <bit>
#include <cstdint>

#include "generator/encoding/cell_set.h"

// The evaluator works on the narrowest set that holds a graph: one word, two, or a CellSet. These
// give the three one interface.

namespace posdb::value {

using Wide = __uint128_t;

template <class Set>
constexpr Set only(int v) {
  return Set{1} << v;
}
template <>
constexpr CellSet only<CellSet>(int v) {
  CellSet set;
  set.insert(v);
  return set;
}

template <class Set>
constexpr Set without(const Set& a, const Set& b) {
  return a & ~b;
}
constexpr CellSet without(const CellSet& a, const CellSet& b) { return a - b; }

constexpr std::uint64_t word(std::uint64_t set, std::size_t /*i*/) { return set; }
constexpr std::uint64_t word(Wide set, std::size_t i) {
  return static_cast<std::uint64_t>(set >> 64 * i);
}
constexpr std::uint64_t word(const CellSet& set, std::size_t i) { return set.word(i); }

template <class Set>
inline constexpr std::size_t kWords = sizeof(Set) / 8;

template <class Set>
constexpr Set lowered(const Set& set, int places) {
  return set >> places;
}
constexpr CellSet lowered(CellSet set, int places) {
  for (; places > 63; places -= 63) set = set >> 63;
  return set >> places;
}

template <class Set>
constexpr int size_of(const Set& set) {
  int size = 0;
  for (std::size_t i = 0; i < kWords<Set>; ++i) size += std::popcount(word(set, i));
  return size;
}

/// The set must not be empty.
template <class Set>
constexpr int lowest(const Set& set) {
  std::size_t i = 0;
  while (i + 1 < kWords<Set> && word(set, i) == 0) ++i;
  return static_cast<int>(64 * i) + std::countr_zero(word(set, i));
}

template <class Set>
constexpr bool less(const Set& a, const Set& b) {
  return a < b;
}
constexpr bool less(const CellSet& a, const CellSet& b) {
  std::size_t i = CellSet::kWords - 1;
  while (i > 0 && a.word(i) == b.word(i)) --i;
  return a.word(i) < b.word(i);
}

template <class Set, class Visit>
constexpr void for_each(const Set& set, Visit visit) {
  for (std::size_t i = 0; i < kWords<Set>; ++i) {
    for (std::uint64_t bits = word(set, i); bits != 0; bits &= bits - 1)
      visit(static_cast<int>(64 * i) + std::countr_zero(bits));
  }
}

}  // namespace posdb::value
