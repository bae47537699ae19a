#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace posdb {

/// The most cells or vertices that a game may have.
inline constexpr int kMaxSites = 512;

/// A bitboard: bit i stands for cell i. Boards are numbered row by row:
///
///     a1 b1 c1      0 1 2
///     a2 b2 c2      3 4 5
template <std::size_t Words>
class Cells {
 public:
  static constexpr std::size_t kWords = Words;
  static constexpr int kCapacity = 64 * Words;

  /// Cells 0 to count - 1.
  static constexpr Cells first(int count) {
    Cells cells;
    for (std::size_t i = 0; count > 0; ++i, count -= 64) {
      cells.words_[i] = count >= 64 ? ~std::uint64_t{0} : bit(count) - 1;
    }
    return cells;
  }

  template <class List>
  static constexpr Cells of(const List& cells) {
    Cells set;
    for (const int cell : cells) set.insert(cell);
    return set;
  }

  static constexpr Cells only(int cell) { return of(std::array{cell}); }

  constexpr bool contains(int cell) const { return (words_[word_of(cell)] & bit(cell)) != 0; }
  constexpr void insert(int cell) { words_[word_of(cell)] |= bit(cell); }
  constexpr void erase(int cell) { words_[word_of(cell)] &= ~bit(cell); }
  constexpr std::uint64_t word(std::size_t i) const { return words_[i]; }

  constexpr bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }

  constexpr int size() const {
    // Most sets have one word, and a count may be a call.
    int count = 0;
    for (const std::uint64_t word : words_) count += word == 0 ? 0 : std::popcount(word);
    return count;
  }

  /// Whether it has at most one cell. It is quicker than `size`.
  constexpr bool is_lone() const {
    std::uint64_t several = 0;
    std::uint64_t earlier = 0;
    for (const std::uint64_t word : words_) {
      several |= word & (earlier == 0 ? word - 1 : word);
      earlier |= word;
    }
    return several == 0;
  }
  constexpr bool intersects(const Cells& other) const { return !(*this & other).empty(); }
  constexpr bool includes(const Cells& other) const { return (other - *this).empty(); }

  constexpr Cells& operator|=(const Cells& other) {
    for (std::size_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  constexpr Cells& operator&=(const Cells& other) { return *this = *this & other; }
  friend constexpr Cells operator|(Cells a, const Cells& b) { return a |= b; }
  friend constexpr Cells operator&(Cells a, const Cells& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  constexpr Cells operator~() const {
    Cells out;
    for (std::size_t i = 0; i < kWords; ++i) out.words_[i] = ~words_[i];
    return out;
  }
  friend constexpr Cells operator-(Cells a, const Cells& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] &= ~b.words_[i];
    return a;
  }

  /// Shifts move every cell by 0 to 63 places.
  constexpr Cells operator<<(int places) const {
    Cells out;
    for (std::size_t i = 0; i < kWords; ++i) {
      out.words_[i] = words_[i] << places | (i == 0 ? 0 : words_[i - 1] >> 1 >> (63 - places));
    }
    return out;
  }
  constexpr Cells operator>>(int places) const {
    Cells out;
    for (std::size_t i = 0; i < kWords; ++i) {
      out.words_[i] =
          words_[i] >> places | (i + 1 == kWords ? 0 : words_[i + 1] << 1 << (63 - places));
    }
    return out;
  }

  /// Cell c of the result is cell c + `offset` of this, counted round the end. Any offset will do.
  constexpr Cells rotated(int offset) const {
    static_assert(std::has_single_bit(kWords));
    const unsigned places = static_cast<unsigned>(offset) % 64;
    const unsigned skipped = static_cast<unsigned>(offset) / 64;
    Cells out;
    if constexpr (kWords == 1) {
      out.words_[0] = std::rotr(words_[0], static_cast<int>(places));
    } else {
      for (std::size_t i = 0; i < kWords; ++i)
        out.words_[i] = words_[(i + skipped) % kWords] >> places |
                        words_[(i + skipped + 1) % kWords] << 1 << (63 - places);
    }
    return out;
  }

  constexpr bool operator==(const Cells&) const = default;

  /// Visits the cells in rising order.
  class Iterator {
   public:
    constexpr explicit Iterator(const Cells& set) : set_(&set), rest_(set.words_[0]) { settle(); }
    constexpr int operator*() const {
      return static_cast<int>(64 * word_) + std::countr_zero(rest_);
    }
    constexpr Iterator& operator++() {
      rest_ &= rest_ - 1;
      settle();
      return *this;
    }
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return rest_ == 0; }

   private:
    constexpr void settle() {
      while (word_ + 1 < kWords && rest_ == 0) rest_ = set_->words_[++word_];
    }

    const Cells* set_;
    std::size_t word_ = 0;
    std::uint64_t rest_;
  };
  constexpr Iterator begin() const { return Iterator(*this); }
  constexpr std::default_sentinel_t end() const { return {}; }

  std::vector<int> list() const {
    std::vector<int> cells;
    for (const int cell : *this) cells.push_back(cell);
    return cells;
  }

 private:
  static constexpr std::size_t word_of(int cell) {
    return kWords == 1 ? 0 : static_cast<std::size_t>(cell) / 64;
  }
  static constexpr std::uint64_t bit(int cell) { return std::uint64_t{1} << (cell & 63); }

  std::array<std::uint64_t, kWords> words_{};
};

/// It holds any game's cells. A search takes the fewest words that hold its own.
using CellSet = Cells<kMaxSites / 64>;

static_assert((CellSet::first(64) << 1).contains(64));
static_assert(CellSet::only(3).rotated(-200) == CellSet::only(203));
static_assert(CellSet::first(kMaxSites).size() == kMaxSites);

}  // namespace posdb
