#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "generator/compiler/move_shapes.h"

namespace posdb::search {

/// Some of a board, as a game of its own. A pattern fits only where all of it is on `sites`.
template <class Boards>
struct Part {
  using Sites = typename Boards::Sites;

  std::uint64_t hash(std::uint64_t seed = 0) const {
    return boards.hash(Bitboards<Sites::kWords, 2>{open, sites}.hash(seed));
  }
  bool operator==(const Part&) const = default;

  Sites open;     ///< Those that play may change.
  Sites sites;    ///< With those that it only depends on.
  Boards boards;  ///< It is empty elsewhere.
};

/// A set of sites for each state. A site that may yet change can be in several.
template <class Boards>
struct SitesByState {
  using Sites = typename Boards::Sites;

  Sites in(States states) const {
    Sites found = sets[std::countr_zero(states)];
    while ((states &= states - 1) != 0) found |= sets[std::countr_zero(states)];
    return found;
  }

  /// The anchors at which a shape holds, if the `wild` sites are in any state that it asks.
  Sites matches(const compiler::Shape<Boards>& shape, const Sites& wild = {}) const {
    Sites found = shape.anchors;
    for (const auto [offset, states] : shape.literals) found &= (in(states) | wild).rotated(offset);
    return found;
  }

  std::array<Sites, std::size_t{1} << std::tuple_size_v<decltype(Boards::planes)>> sets{};
};

/// The sites of a pattern at some anchors.
template <class Sites>
Sites cover(const auto& pattern, const Sites& anchors) {
  Sites sites;
  for (const auto& item : pattern) sites |= anchors.rotated(-item.site);
  return sites;
}

/// The anchors at which a pattern has one of some sites.
template <class Sites>
Sites touching(const auto& pattern, const Sites& sites) {
  Sites anchors;
  for (const auto& item : pattern) anchors |= sites.rotated(item.site);
  return anchors;
}

/// Rules that look only at what is near a move, on parts of the board. All that they ban is
/// patterns, and chains with no empty neighbour.
template <class Boards>
class LocalRules {
 public:
  using Sites = typename Boards::Sites;
  using Shape = compiler::Shape<Boards>;
  using MoveShape = compiler::MoveShape<Boards>;

  /// What can happen in a part. Moves are given by their anchors, for each shape of each side.
  struct Survey {
    SitesByState<Boards> now;
    std::array<std::vector<Sites>, 2> legal;
    // `foresee` adds the rest.
    std::array<std::vector<Sites>, 2> possible;  ///< Now or later.
    std::array<Sites, 2> reach;                  ///< The sites that those change.
    SitesByState<Boards> ever;
  };

  explicit LocalRules(const rule_file::RuleFile& file)
      : neighbours_(file.graph),
        states_(static_cast<State>(file.letters.size())),
        only_loses_moves_(!file.pieces_move) {
    add_bans(file.illegal);
    for (const Side side : kSides) {
      std::vector<rule_file::Rewrite> rewrites = file.rewrites[index(side)];
      for (rule_file::Rewrite& rewrite : rewrites) {
        rewrite.route = {};
        for (const rule_file::Write& write : rewrite.writes) {
          if (std::ranges::count(rewrite.needs, write.site, &rule_file::Literal::site) == 0)
            rewrite.needs.push_back({write.site, ~States{0}});
        }
      }
      moves_[index(side)] = compiler::move_shapes<Boards>(rewrites);
      for (MoveShape& shape : moves_[index(side)]) trim(shape.fits);
      std::erase_if(moves_[index(side)],
                    [](const MoveShape& shape) { return shape.fits.anchors.empty(); });
    }
  }

  const compiler::Neighbours<Sites>& neighbours() const { return neighbours_; }
  const std::vector<MoveShape>& moves(Side side) const { return moves_[index(side)]; }
  const std::vector<Shape>& banned_patterns() const { return patterns_; }
  /// For each ban on chains with no empty neighbour, their states.
  const std::vector<States>& banned_chains() const { return chains_; }
  bool has_bans() const { return !patterns_.empty() || !chains_.empty(); }
  /// Whether stones are only placed, and a move that is barred stays so.
  bool only_loses_moves() const { return only_loses_moves_; }

  Part<Boards> whole(const Boards& boards) const {
    return {neighbours_.board(), neighbours_.board(), boards};
  }

  static Part<Boards> after(Part<Boards> part, const MoveShape& shape, int anchor) {
    const Boards before = part.boards;
    for (const rule_file::Write& write : shape.rewrite.writes)
      part.boards.set(anchor + write.site,
                      write.is_carried() ? before.at(anchor + write.from) : write.to);
    return part;
  }

  void find_moves(const Part<Boards>& part, Survey& survey) const {
    survey.now = states_of(part);
    const SitesByState<Boards> barred = has_bans() ? barred_in(survey.now) : SitesByState<Boards>{};
    for (std::size_t side = 0; side < 2; ++side) {
      survey.legal[side].resize(moves_[side].size());
      for (Sites* legal = survey.legal[side].data(); const MoveShape& shape : moves_[side]) {
        Sites anchors = fitting(shape, survey.now, part.open);
        if (shape.fixed.is_single() && !shape.carries)
          anchors = anchors - barred.sets[shape.fixed.to()];
        else if (has_bans())
          anchors = allowed(part, shape, anchors);
        *legal++ = anchors;
      }
    }
  }

  /// After `find_moves`. It errs only by taking too much to be possible.
  void foresee(const Part<Boards>& part, Survey& survey) const {
    survey.ever = survey.now;
    survey.reach = {};
    survey.possible = survey.legal;
    for (bool grows = true; grows;) {
      const SitesByState<Boards> before = survey.ever;
      for (std::size_t side = 0; side < 2; ++side) {
        for (Sites* anchors = survey.possible[side].data(); const MoveShape& shape : moves_[side]) {
          if (!only_loses_moves_) *anchors = fitting(shape, survey.ever, part.open);
          survey.reach[side] |= write(shape, *anchors++, survey.ever);
        }
      }
      grows = !only_loses_moves_ && survey.ever.sets != before.sets;
    }
  }

  /// The sites at which a stone would complete a banned pattern.
  Sites completing(State stone, const SitesByState<Boards>& states) const {
    Sites sites;
    for (const Shape& shape : patterns_) {
      for (const rule_file::Literal& last : shape.literals) {
        if ((last.states & just(stone)) == 0) continue;
        Sites found = shape.anchors;
        for (const rule_file::Literal& other : shape.literals) {
          if (&other != &last) found &= states.in(other.states).rotated(other.site);
        }
        sites |= found.rotated(-last.site);
      }
    }
    return sites;
  }

 private:
  void add_bans(const rule_file::Condition& ban) {
    if (ban.kind == rule_file::Condition::Kind::Surrounded) chains_.push_back(ban.states);
    for (Shape& shape : compiler::shapes_of<Boards>(ban.terms)) {
      trim(shape);
      for (const rule_file::Literal literal : shape.literals)
        only_loses_moves_ &= (literal.states & just(kEmpty)) == 0;
      if (!shape.anchors.empty()) patterns_.push_back(std::move(shape));
    }
    for (const rule_file::Condition& part : ban.parts) add_bans(part);
  }

  /// Leaves out the states that the game lacks.
  void trim(Shape& shape) const {
    for (rule_file::Literal& literal : shape.literals) {
      literal.states &= just(states_) - 1;
      if (literal.states == 0) shape.anchors = {};
    }
  }

  SitesByState<Boards> states_of(const Part<Boards>& part) const {
    SitesByState<Boards> found;
    for (std::size_t state = 0; state < found.sets.size() && state < states_; ++state)
      found.sets[state] = part.boards.sites_in(States{1} << state) & part.sites;
    return found;
  }

  static Sites fitting(const MoveShape& shape, const SitesByState<Boards>& states,
                       const Sites& open) {
    return states.matches(shape.fits) - touching(shape.rewrite.writes, ~open);
  }

  /// Adds what some moves may write, and returns where.
  Sites write(const MoveShape& shape, const Sites& anchors, SitesByState<Boards>& states) const {
    if (anchors.empty()) return {};
    for (const rule_file::Write& write : shape.rewrite.writes) {
      if (!write.is_carried()) states.sets[write.to] |= anchors.rotated(-write.site);
      for (State state = 0; write.is_carried() && state < states_; ++state)
        states.sets[state] |=
            (anchors & states.sets[state].rotated(write.from)).rotated(-write.site);
    }
    return cover(shape.rewrite.writes, anchors);
  }

  /// For each state, the sites at which a move may not write that alone.
  SitesByState<Boards> barred_in(const SitesByState<Boards>& now) const {
    SitesByState<Boards> barred;
    for (State state = 0; state < states_; ++state) barred.sets[state] = completing(state, now);
    const Sites& empty = now.sets[kEmpty];
    for (const States states : chains_) {
      Sites last;                               // The only liberty of some chain.
      Sites spare = neighbours_.around(empty);  // A stone there would have one.
      for (Sites rest = now.in(states); !rest.empty();) {
        const Sites chain = neighbours_.flood(Sites::only(*rest.begin()), rest);
        const Sites liberties = neighbours_.around(chain) & empty;
        (liberties.is_lone() ? last : spare) |= liberties;
        rest = rest - chain;
      }
      for (State stone = 1; stone < states_; ++stone)
        barred.sets[stone] |= (states & just(stone)) != 0 ? ~spare : last;
    }
    return barred;
  }

  Sites allowed(const Part<Boards>& part, const MoveShape& shape, const Sites& anchors) const {
    Sites found;
    for (const int anchor : anchors) {
      const SitesByState<Boards> next = states_of(after(part, shape, anchor));
      const auto holds = [&](const Shape& pattern) { return !next.matches(pattern).empty(); };
      const auto is_surrounded = [&](States states) {
        // A chain that is further off may have liberties outside the part.
        const Sites near =
            neighbours_.flood(part.open | neighbours_.around(part.open), next.in(states));
        return neighbours_.flood(neighbours_.around(next.sets[kEmpty]), near) != near;
      };
      if (std::ranges::none_of(patterns_, holds) && std::ranges::none_of(chains_, is_surrounded))
        found.insert(anchor);
    }
    return found;
  }

  compiler::Neighbours<Sites> neighbours_;
  State states_;
  bool only_loses_moves_;
  std::array<std::vector<MoveShape>, 2> moves_;
  std::vector<Shape> patterns_;
  std::vector<States> chains_;
};

}  // namespace posdb::search
