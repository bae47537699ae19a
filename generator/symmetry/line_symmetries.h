#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "generator/graph/hypergraph.h"

namespace posdb {

/// A bitboard of a game with at most kMaxMaskCells cells.
using Mask = std::uint32_t;
inline constexpr int kMaxMaskCells = 30;

/// Which bit of a Mask each cell has. Cells on fewer lines come lower: they matter less, so the
/// points of a frontier differ mostly in them, and lie closer together.
std::vector<int> cell_bits(const Hypergraph& game);

/// The winning lines, in rising order and without repeats.
std::vector<Mask> line_masks(const Hypergraph& game);

/// A permutation of cells.
class Symmetry {
 public:
  explicit Symmetry(const std::vector<int>& images);

  const std::vector<int>& images() const { return images_; }
  int image(int cell) const { return images_[cell]; }
  int preimage(int cell) const { return preimages_[cell]; }

  Mask operator()(Mask cells) const {
    return by_byte_[0][cells & 255] | by_byte_[1][cells >> 8 & 255] |
           by_byte_[2][cells >> 16 & 255] | by_byte_[3][cells >> 24];
  }

 private:
  std::vector<int> images_;
  std::array<std::uint8_t, 32> preimages_{};
  std::array<std::array<Mask, 256>, 4> by_byte_{};
};

/// A group of permutations that map winning lines to winning lines. The identity comes first.
class SymmetryGroup {
 public:
  /// Past this, applying the symmetries would cost more than they save.
  static constexpr std::size_t kMaxOrder = 1200;

  explicit SymmetryGroup(const std::vector<std::vector<int>>& permutations)
      : members_(permutations.begin(), permutations.end()) {}

  /// All symmetries of the lines. If they are too many, or too hard to find, those that fix the
  /// first few cells. It depends on the game alone.
  static SymmetryGroup of(int cells, std::span<const Mask> lines);

  const std::vector<Symmetry>& members() const { return members_; }

  /// The first member that gives `cells` its least image, which stands for the whole orbit.
  const Symmetry& canonising(Mask cells) const;
  bool is_canonical(Mask cells) const;
  std::size_t orbit_size(Mask cells) const;

  /// How many orbits the sets of each size fall into, for sizes 0 to one past the number of cells.
  std::vector<double> orbit_counts() const;

  /// Whether this really is a group of the lines' symmetries.
  bool preserves(std::span<const Mask> lines) const;

 private:
  std::vector<Symmetry> members_;
};

}  // namespace posdb
