#pragma once

#include <array>
#include <vector>

#include "generator/compiler/hand_sites.h"
#include "generator/compiler/orbits.h"
#include "generator/encoding/bitboards.h"

namespace posdb::search {

/// Any fixed order of sets will do to choose among a position's images.
template <std::size_t Words>
std::strong_ordering compare(const Cells<Words>& a, const Cells<Words>& b) {
  for (std::size_t i = 0; i + 1 < Words; ++i) {
    if (a.word(i) != b.word(i)) return a.word(i) <=> b.word(i);
  }
  return a.word(Words - 1) <=> b.word(Words - 1);
}

template <std::size_t Words, std::size_t Planes>
std::strong_ordering compare(const Bitboards<Words, Planes>& a, const Bitboards<Words, Planes>& b) {
  for (std::size_t i = 0; i + 1 < Planes; ++i) {
    if (a.planes[i] != b.planes[i]) return compare(a.planes[i], b.planes[i]);
  }
  return compare(a.planes.back(), b.planes.back());
}

/// A symmetry or a mirror of a game, on bitboards.
template <class Boards>
class BoardSymmetry {
 public:
  using Sites = typename Boards::Sites;

  BoardSymmetry(const std::vector<int>& images, bool swaps_stones)
      : rows_((images.size() + 3) / 4), swaps_stones_(swaps_stones) {
    for (std::size_t site = 0; site < images.size(); ++site) {
      for (unsigned four = 0; four < 16; ++four) {
        if ((four >> site % 4 & 1) != 0) rows_[site / 4][four].insert(images[site]);
      }
    }
  }

  Sites operator()(const Sites& sites) const {
    Sites image;
    for (std::size_t i = 0; i < rows_.size(); ++i)
      image |= rows_[i][sites.word(i / 16 % Sites::kWords) >> i % 16 * 4 & 15];
    return image;
  }

  Boards operator()(Boards boards) const {
    for (Sites& plane : boards.planes) {
      if (!plane.empty()) plane = (*this)(plane);
    }
    if (swaps_stones_) {
      const Sites left = boards.sites_in(just(kLeft));
      const Sites right = boards.sites_in(just(kRight));
      boards.planes[0] = (boards.planes[0] - left) | right;
      boards.planes[1] = (boards.planes[1] - right) | left;
    }
    return boards;
  }

 private:
  std::vector<std::array<Sites, 16>> rows_;  ///< The images of each four sites.
  bool swaps_stones_;
};

/// As many of a game's symmetries as are worth trying at each node of a search.
template <class Boards>
struct BoardSymmetries {
  BoardSymmetries() = default;
  explicit BoardSymmetries(const Game& game) {
    constexpr std::size_t kMost = 16;
    for (const GameSymmetry& symmetry : symmetries_and_mirrors(game)) {
      auto& list = symmetry.swaps_sides ? mirrors : own;
      const compiler::HandSites hands{game.cells(), game.encoder().hand()};
      std::vector<int> images = symmetry.images;
      for (const Side side : kSides) {
        for (int i = 0; i < hands.hand; ++i)
          images.push_back(hands.first(symmetry.swaps_stones ? opponent(side) : side) + i);
      }
      if (list.size() < kMost) list.emplace_back(images, symmetry.swaps_stones);
    }
  }

  /// The least image in which the sides keep their places.
  Boards least(const Boards& boards) const {
    Boards best = boards;
    for (const BoardSymmetry<Boards>& symmetry : own) {
      if (const Boards image = symmetry(boards); std::is_lt(compare(image, best))) best = image;
    }
    return best;
  }

  std::vector<BoardSymmetry<Boards>> own;      ///< Without the identity.
  std::vector<BoardSymmetry<Boards>> mirrors;  ///< In these the sides change places.
};

}  // namespace posdb::search
