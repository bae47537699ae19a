#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "generator/compiler/symmetries.h"
#include "generator/encoding/position.h"

// How a dense table cuts positions into blocks. A block says what kind of thing each site holds,
// where the first two kinds of stone, X and O, count as one kind. Each such stone is a variable,
// which is 0 for X and 1 for O, and the block's positions are numbered by those:
//
//     X . O       is position 010 of the block      * . *
//     . X A                                         . * A
//
// Of blocks that a symmetry maps to each other, only the one with the least key is stored.

namespace posdb {

/// A field for each site, from the lowest bits up, with its kind: 0 if empty, 1 for X or O, and
/// then the other stones. Sites that the root has fixed are 0.
using BlockKey = std::uint64_t;

/// A position, as its block and the fields of its O stones.
struct BlockPosition {
  BlockKey key = 0;
  std::uint64_t colours = 0;
};

/// The bits of `bits` that `mask` has, moved together.
inline std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t mask) {
  std::uint64_t found = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("bmi2")) {
    asm("pext %2, %1, %0" : "=r"(found) : "r"(bits), "r"(mask));
    return found;
  }
#endif
  for (int place = 0; mask != 0; mask &= mask - 1, ++place)
    found |= static_cast<std::uint64_t>((bits & mask & -mask) != 0) << place;
  return found;
}

/// Some permutations of the sites, applied to keys a byte at a time.
class KeyPermutations {
 public:
  struct Least {
    BlockKey key;
    std::uint64_t permutations;  ///< A bit for each that gives it.

    int first() const { return std::countr_zero(permutations); }
  };

  static constexpr std::size_t kMost = 48;

  KeyPermutations(const std::vector<std::vector<int>>& images, int field_bits);

  std::size_t size() const { return size_; }
  /// The site that a permutation takes to each site.
  const std::uint8_t* preimages(int permutation) const { return preimages_[permutation].data(); }

  std::uint64_t image(std::uint64_t key, int permutation) const {
    std::uint64_t found = 0;
    for (std::size_t byte = 0; byte < bytes_; ++byte) found |= row(key, byte)[permutation];
    return found;
  }

  Least least(BlockKey key) const { return bytes_ == 4 ? least_of<4>(key) : least_of<8>(key); }

 private:
  const std::uint64_t* row(std::uint64_t key, std::size_t byte) const {
    return &images_[(256 * byte + (key >> 8 * byte & 255)) * size_];
  }

  template <std::size_t Bytes>
  Least least_of(BlockKey key) const {
    std::array<const std::uint64_t*, Bytes> rows{};
    for (std::size_t byte = 0; byte < Bytes; ++byte) rows[byte] = row(key, byte);
    Least found{UINT64_MAX, 0};
    for (std::size_t i = 0; i < size_; ++i) {
      BlockKey image = 0;
      for (const std::uint64_t* const own : rows) image |= own[i];
      found.permutations &= -static_cast<std::uint64_t>(image >= found.key);
      found.permutations |= static_cast<std::uint64_t>(image <= found.key) << i;
      found.key = std::min(found.key, image);
    }
    return found;
  }

  std::size_t size_;
  std::size_t bytes_;
  std::vector<std::uint64_t> images_;  ///< By byte, its value, and permutation.
  std::vector<std::array<std::uint8_t, 64>> preimages_;
};

class BlockSpace {
 public:
  /// How many open sites hold each kind; and then the hands, if there are any.
  using Counts = std::vector<int>;

  /// Where the results for one side to move are. A game with a mirror has one table for both sides.
  struct View {
    std::size_t table;
    bool complements;  ///< Whether a position's number is read with X and O in each other's place.
    KeyPermutations symmetries;
  };

  /// Whether a key holds so many sites, with so many states each.
  static bool fits(int sites, int states) {
    return sites > 0 && sites * field_bits_for(states) <= 64;
  }

  /// `open` has a bit for each site that is not fixed at its state in `root`. The group, in which
  /// the identity comes first, and the mirror both keep the fixed sites as they are.
  BlockSpace(int states, Position root, std::uint64_t open, std::vector<std::vector<int>> group,
             std::optional<compiler::Mirror> mirror);

  int sites() const { return static_cast<int>(root_.size()); }
  bool is_open(int site) const { return (open_ >> site & 1) != 0; }
  State fixed_state(int site) const { return root_[site]; }
  const std::vector<std::vector<int>>& group() const { return group_; }
  const std::optional<compiler::Mirror>& mirror() const { return mirror_; }

  /// A game of one kind of stone has no variables, and a block for each position.
  bool has_variables() const { return states_ > 2; }
  int kinds() const { return has_variables() ? states_ - 1 : states_; }
  int kind_of(State state) const { return has_variables() && state > kLeft ? state - 1 : state; }
  /// For any kind but that of the variables.
  State state_of(int kind) const {
    return static_cast<State>(has_variables() && kind > 1 ? kind + 1 : kind);
  }
  int variables(const Counts& counts) const { return has_variables() ? counts[1] : 0; }

  int field_bits() const { return field_bits_; }
  BlockKey field(int site, int kind) const {
    return static_cast<BlockKey>(kind) << site * field_bits_;
  }
  BlockKey field_mask(int site) const { return field(site, (1 << field_bits_) - 1); }
  int kind_at(BlockKey key, int site) const {
    return static_cast<int>((key & field_mask(site)) >> site * field_bits_);
  }
  /// The lowest bit of the field of each variable.
  std::uint64_t variable_fields(BlockKey key) const {
    std::uint64_t found = key & lowest_bits_;
    for (int bit = 1; bit < field_bits_; ++bit) found &= ~(key >> bit);
    return found;
  }

  BlockPosition pack(std::span<const State> position) const;
  Counts counts(std::span<const State> position) const;

  /// In a game with hands.
  Hands hands(const Counts& counts) const { return {counts[kinds()], counts[kinds() + 1]}; }
  bool has_hands(const Counts& counts) const { return std::ssize(counts) > kinds(); }
  /// The count of a kind, with any such stones in hand.
  int total(const Counts& counts, int kind) const {
    return counts[kind] + (kind == 1 ? std::reduce(counts.begin() + kinds(), counts.end()) : 0);
  }
  /// Those of the section that has a position's results for one side to move.
  Counts stored(Counts counts, Side mover) const {
    if (mirror_ && mover == Side::Right) std::reverse(counts.begin() + kinds(), counts.end());
    return counts;
  }

  std::size_t tables() const { return mirror_ ? 1 : 2; }
  const View& view(Side mover) const { return views_[index(mover)]; }

  /// The number of a position in the stored block `least`, to which a view's permutation takes it.
  std::uint64_t number(const View& view, std::uint64_t colours, BlockKey least,
                       int permutation) const {
    const std::uint64_t image = view.symmetries.image(colours, permutation);
    return extract_bits(view.complements ? ~image : image, variable_fields(least));
  }

 private:
  static int field_bits_for(int states) {
    return std::max<int>(1, std::bit_width(static_cast<unsigned>(states - 2)));
  }

  int states_;
  int field_bits_;
  Position root_;
  std::uint64_t open_;
  std::uint64_t lowest_bits_ = 0;
  std::vector<std::vector<int>> group_;
  std::optional<compiler::Mirror> mirror_;
  std::vector<View> views_;
};

}  // namespace posdb
