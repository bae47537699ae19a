#pragma once

#include <algorithm>
#include <vector>

#include "generator/compiler/shapes.h"

namespace posdb::compiler {

/// A condition of a rule file, on bitboards.
template <class Boards>
class CompiledCondition {
 public:
  using Sites = typename Boards::Sites;
  using Kind = rule_file::Condition::Kind;

  /// The neighbours must outlive it.
  CompiledCondition(const rule_file::Condition& condition, const Neighbours<Sites>& neighbours)
      : kind_(condition.kind),
        states_(condition.states),
        least_(condition.least),
        counted_((condition.counts_board ? neighbours.board() : Sites{}) |
                 (condition.counts_hands ? ~neighbours.board() : Sites{})),
        shapes_(shapes_of<Boards>(condition.terms)),
        neighbours_(&neighbours) {
    for (const std::vector<int>& region : condition.regions) regions_.push_back(Sites::of(region));
    for (const rule_file::Condition& part : condition.parts) parts_.emplace_back(part, neighbours);
  }

  bool holds(const Boards& boards) const {
    const auto part_holds = [&](const CompiledCondition& part) { return part.holds(boards); };
    switch (kind_) {
      case Kind::Terms:
        return std::ranges::any_of(
            shapes_, [&](const Shape<Boards>& shape) { return !shape.matches(boards).empty(); });
      case Kind::Chain:
        return has_chain(boards.sites_in(states_));
      case Kind::Surrounded: {
        const Sites stones = boards.sites_in(states_) & neighbours_->board();
        return neighbours_->flood(neighbours_->around(~boards.occupied()), stones) != stones;
      }
      case Kind::Enclosed: {
        const Sites sites = boards.sites_in(states_) & neighbours_->board();
        return neighbours_->flood(regions_[0], sites) != sites;
      }
      case Kind::Sees: {
        Sites seeing = neighbours_->board();
        for (States rest = states_; rest != 0; rest &= rest - 1)
          seeing &= neighbours_->around(boards.sites_in(rest & -rest));
        return !seeing.empty();
      }
      case Kind::Count:
        return (boards.sites_in(states_) & counted_).size() >= least_;
      case Kind::Not:
        return !part_holds(parts_[0]);
      case Kind::All:
        return std::ranges::all_of(parts_, part_holds);
      default:
        return std::ranges::any_of(parts_, part_holds);
    }
  }

  bool is_terms() const { return kind_ == Kind::Terms; }
  bool is_never() const { return is_terms() && shapes_.empty(); }

  /// For terms: the sites at which a new stone would make one hold.
  Sites completed_by(State stone, const Boards& boards) const {
    Sites sites;
    for (const Shape<Boards>& shape : shapes_) sites |= shape.completed_by(stone, boards);
    return sites;
  }

  /// The sites that decide, with `sites`, whether changes to those ever make it hold. Only the
  /// `open` sites can change.
  Sites reach(const Sites& sites, const Sites& open, const Boards& boards) const {
    if (kind_ == Kind::Surrounded && !open.intersects(boards.occupied())) {
      const Sites chains = neighbours_->flood(neighbours_->around(sites), boards.sites_in(states_));
      return chains | (neighbours_->around(chains | sites) & open);
    }
    if (kind_ != Kind::Terms && kind_ != Kind::Any) return neighbours_->board();
    Sites reached;
    for (const Shape<Boards>& shape : shapes_) reached |= shape.reach(sites, open, boards);
    for (const CompiledCondition& part : parts_) reached |= part.reach(sites, open, boards);
    return reached;
  }

  /// For terms, or a chain between two regions: how many more stones would make it hold. If none
  /// would, it is the number of sites.
  int stones_missing(const Boards& boards) const {
    const Sites empty = neighbours_->board() - boards.occupied();
    int fewest = neighbours_->board().size();
    if (kind_ == Kind::Chain) {
      Sites stones = boards.sites_in(states_);
      for (int added = 0; added < fewest; ++added) {
        const Sites chains = neighbours_->flood(regions_[0], stones);
        if (chains.intersects(regions_[1])) return added;
        stones |= (neighbours_->around(chains) | regions_[0]) & empty;
      }
    }
    for (const auto& [literals, anchors] : shapes_) {
      Sites live = anchors;
      for (const auto [offset, states] : literals)
        live &= (boards.sites_in(states) | empty).rotated(offset);
      for (const int anchor : live) {
        const auto is_empty = [&](Literal literal) {
          return empty.contains(anchor + literal.site);
        };
        fewest = std::min<int>(fewest, std::ranges::count_if(literals, is_empty));
      }
    }
    return fewest;
  }

 private:
  bool has_chain(const Sites& stones) const {
    const auto touches_all = [&](const Sites& sites) {
      return std::ranges::all_of(regions_,
                                 [&](const Sites& region) { return sites.intersects(region); });
    };
    if (!touches_all(stones)) return false;
    if (regions_.size() == 2) return touches_all(neighbours_->flood(regions_[0], stones));
    for (Sites seeds = stones & regions_[0]; !seeds.empty();) {
      const Sites chain = neighbours_->flood(Sites::only(*seeds.begin()), stones);
      if (touches_all(chain)) return true;
      seeds = seeds - chain;
    }
    return false;
  }

  Kind kind_;
  States states_;
  int least_;
  Sites counted_;  ///< The hands are past the board; see HandSites.
  std::vector<Shape<Boards>> shapes_;
  std::vector<Sites> regions_;
  std::vector<CompiledCondition> parts_;
  const Neighbours<Sites>* neighbours_;
};

}  // namespace posdb::compiler
