#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace posdb {

/// The most cells or vertices that a game may have.
inline constexpr int kMaxSites = 512;

/// A bitboard: bit i stands for cell i. Boards are numbered row by row:
///
///     a1 b1 c1      0 1 2
///     a2 b2 c2      3 4 5
class CellSet {
 public:
  static constexpr std::size_t kWords = kMaxSites / 64;

  /// Cells 0 to count - 1.
  static constexpr CellSet first(int count) {
    CellSet cells;
    for (std::size_t i = 0; count > 0; ++i, count -= 64) {
      cells.words_[i] = count >= 64 ? ~std::uint64_t{0} : bit(count) - 1;
    }
    return cells;
  }

  template <class Cells>
  static constexpr CellSet of(const Cells& cells) {
    CellSet set;
    for (const int cell : cells) set.insert(cell);
    return set;
  }

  constexpr bool contains(int cell) const { return (words_[word_of(cell)] & bit(cell)) != 0; }
  constexpr void insert(int cell) { words_[word_of(cell)] |= bit(cell); }
  constexpr void erase(int cell) { words_[word_of(cell)] &= ~bit(cell); }
  constexpr void flip(int cell) { words_[word_of(cell)] ^= bit(cell); }
  constexpr std::uint64_t word(std::size_t i) const { return words_[i]; }

  constexpr bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }

  constexpr int size() const {
    int count = 0;
    for (const std::uint64_t word : words_) count += std::popcount(word);
    return count;
  }

  constexpr bool intersects(const CellSet& other) const { return !(*this & other).empty(); }
  constexpr bool includes(const CellSet& other) const { return (other - *this).empty(); }

  constexpr CellSet& operator|=(const CellSet& other) {
    for (std::size_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  friend constexpr CellSet operator|(CellSet a, const CellSet& b) { return a |= b; }
  friend constexpr CellSet operator&(CellSet a, const CellSet& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] &= b.words_[i];
    return a;
  }
  friend constexpr CellSet operator-(CellSet a, const CellSet& b) {
    for (std::size_t i = 0; i < kWords; ++i) a.words_[i] &= ~b.words_[i];
    return a;
  }

  /// Shifts move every cell by 0 to 63 places.
  constexpr CellSet operator<<(int places) const {
    CellSet out;
    for (std::size_t i = 0; i < kWords; ++i) {
      out.words_[i] = words_[i] << places | (i == 0 ? 0 : words_[i - 1] >> 1 >> (63 - places));
    }
    return out;
  }
  constexpr CellSet operator>>(int places) const {
    CellSet out;
    for (std::size_t i = 0; i < kWords; ++i) {
      out.words_[i] =
          words_[i] >> places | (i + 1 == kWords ? 0 : words_[i + 1] << 1 << (63 - places));
    }
    return out;
  }

  constexpr bool operator==(const CellSet&) const = default;

  /// Visits the cells in rising order.
  class Iterator {
   public:
    constexpr Iterator(const CellSet& set, int from) : set_(&set), cell_(set.next(from)) {}
    constexpr int operator*() const { return cell_; }
    constexpr Iterator& operator++() {
      cell_ = set_->next(cell_ + 1);
      return *this;
    }
    constexpr bool operator==(const Iterator&) const = default;

   private:
    const CellSet* set_;
    int cell_;
  };
  constexpr Iterator begin() const { return {*this, 0}; }
  constexpr Iterator end() const { return {*this, kMaxSites}; }

 private:
  static constexpr std::size_t word_of(int cell) { return static_cast<std::size_t>(cell) / 64; }
  static constexpr std::uint64_t bit(int cell) { return std::uint64_t{1} << (cell & 63); }

  /// The first cell at or after `cell`, or kMaxSites.
  constexpr int next(int cell) const {
    for (; cell < kMaxSites; cell = (cell | 63) + 1) {
      const std::uint64_t rest = words_[word_of(cell)] >> (cell & 63);
      if (rest != 0) return cell + std::countr_zero(rest);
    }
    return kMaxSites;
  }

  std::array<std::uint64_t, kWords> words_{};
};

static_assert((CellSet::first(64) << 1).contains(64));
static_assert(CellSet::first(kMaxSites).size() == kMaxSites);

}  // namespace posdb
