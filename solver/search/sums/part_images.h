#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "solver/search/proof/board_symmetries.h"
#include "solver/search/sums/local_rules.h"

namespace posdb::search {

/// Chooses one among the parts that are the same game, so that they share an entry in a table.
template <class Boards>
class PartImages {
 public:
  using Sites = typename Boards::Sites;

  /// It leaves every part as it is.
  PartImages() = default;

  PartImages(const LocalRules<Boards>& rules, const Game& game)
      : symmetries_(game), farthest_(std::max(1, game.spec().board.columns)) {
    for (const Side side : kSides) {
      for (const auto& shape : rules.moves(side)) shapes_.push_back(shape.fits);
    }
    std::ranges::copy(rules.banned_patterns(), std::back_inserter(shapes_));
    if (rules.banned_chains().empty()) return;
    std::vector<rule_file::Term> edges;
    for (const auto& edge : game.file()->graph.edges())
      edges.push_back({{edge[0], 0}, {edge[1], 0}});
    std::ranges::move(compiler::shapes_of<Boards>(edges), std::back_inserter(shapes_));
  }

  bool has_mirror() const { return !symmetries_.mirrors.empty(); }

  /// The least image; or of those in which the sides have changed places, which needs a mirror.
  /// With `slides`, each is also moved as far towards the first site as keeps its rules.
  Part<Boards> least(const Part<Boards>& part, bool is_mirrored, bool slides) const {
    std::optional<Part<Boards>> best;
    const auto consider = [&](const auto& image_of) {
      Part<Boards> image{image_of(part.open)};
      if (!slides && best && std::is_gt(compare(image.open, best->open))) return;
      image.sites = part.sites == part.open ? image.open : image_of(part.sites);
      image.boards = image_of(part.boards);
      if (slides) slide(image);
      if (!best || std::is_lt(order(image, *best))) best = image;
    };
    if (!is_mirrored) consider(std::identity{});
    for (const auto& symmetry : is_mirrored ? symmetries_.mirrors : symmetries_.own)
      consider(symmetry);
    return *best;
  }

  static std::strong_ordering order(const Part<Boards>& a, const Part<Boards>& b) {
    if (a.open != b.open) return compare(a.open, b.open);
    return a.sites != b.sites ? compare(a.sites, b.sites) : compare(a.boards, b.boards);
  }

 private:
  void slide(Part<Boards>& part) const {
    const int most = *part.sites.begin();
    for (int places = most; places > std::max(0, most - farthest_); --places) {
      const auto fits_alike = [&](const compiler::Shape<Boards>& shape) {
        const Sites inside = ~touching(shape.literals, ~part.sites);
        return (inside & shape.anchors).rotated(places) == (inside.rotated(places) & shape.anchors);
      };
      if (!std::ranges::all_of(shapes_, fits_alike)) continue;
      part.open = part.open.rotated(places);
      part.sites = part.sites.rotated(places);
      for (Sites& plane : part.boards.planes) plane = plane.rotated(places);
      return;
    }
  }

  BoardSymmetries<Boards> symmetries_;
  std::vector<compiler::Shape<Boards>> shapes_;  ///< All that the rules look for.
  int farthest_ = 0;                             ///< How many slides are worth trying.
};

}  // namespace posdb::search
