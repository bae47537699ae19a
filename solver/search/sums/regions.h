#pragma once

#include "solver/search/sums/local_rules.h"

namespace posdb::search {

/// Finds the regions of a part: the least sets of sites such that play in one never affects
/// another. Two sites are linked if a move that is still possible has both, or a ban that could
/// still hold. So in this row of NoGo the two ends are apart, since no chain touches both:
///
///     . . X O . . .
template <class Boards>
class Regions {
 public:
  using Sites = typename Boards::Sites;
  using Survey = typename LocalRules<Boards>::Survey;

  /// Both arguments must outlive it, and the survey has to have been foreseen.
  Regions(const LocalRules<Boards>& rules, const Survey& survey)
      : rules_(rules), survey_(survey), open_(survey.reach[0] | survey.reach[1]) {}

  /// The sites of all regions.
  const Sites& open() const { return open_; }

  /// The region of the first of `rest`, which is some whole regions.
  Sites first_of(const Sites& rest) const {
    Sites region = Sites::only(*rest.begin());
    for (Sites fresh = region; !fresh.empty() && region != rest; region |= fresh)
      fresh = (linked_to(fresh) & rest) - region;
    return region;
  }

  /// Some whole regions, with the sites that they depend on.
  Part<Boards> part(const Sites& regions, const Boards& boards) const {
    const auto& neighbours = rules_.neighbours();
    Sites near = by_moves(regions);
    // These also keep barred the moves that are barred already.
    for (const auto& shape : rules_.banned_patterns())
      near |= cover(shape.literals,
                    survey_.now.matches(shape, regions) & touching(shape.literals, regions));
    for (const States states : rules_.banned_chains()) {
      const Sites chains = neighbours.flood(neighbours.around(regions), survey_.now.in(states));
      near |= chains | (neighbours.around(chains | regions) & survey_.now.sets[kEmpty]);
    }
    const Sites sites = regions | (near - open_);
    return {regions, sites, boards.within(sites)};
  }

 private:
  Sites by_moves(const Sites& sites) const {
    Sites found;
    for (const Side side : kSides) {
      const Sites* anchors = survey_.possible[index(side)].data();
      for (const auto& shape : rules_.moves(side)) {
        if (const Sites& own = *anchors++; !own.empty())
          found |= cover(shape.fits.literals, own & touching(shape.fits.literals, sites));
      }
    }
    return found;
  }

  Sites linked_to(const Sites& sites) const {
    const auto& neighbours = rules_.neighbours();
    Sites found = by_moves(sites);
    for (const auto& shape : rules_.banned_patterns())
      found |= cover(shape.literals, survey_.ever.matches(shape) & touching(shape.literals, sites));
    for (const States states : rules_.banned_chains()) {
      // A chain with a liberty that nobody can fill links nothing.
      const Sites stones = survey_.now.in(states);
      const Sites safe =
          neighbours.flood(neighbours.around(survey_.now.sets[kEmpty] - open_), stones);
      found |= neighbours.around(sites | neighbours.flood(neighbours.around(sites), stones - safe));
    }
    return found;
  }

  const LocalRules<Boards>& rules_;
  const Survey& survey_;
  Sites open_;
};

}  // namespace posdb::search
