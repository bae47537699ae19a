#pragma once

#include <optional>

#include "generator/compiler/progress.h"
#include "solver/search/sums/local_rules.h"

namespace posdb::search {

/// Counts the moves that a side is sure of, and the most that it could ever make. If Left is sure
/// of five and Right could make three, the position is worth at least two moves to Left.
template <class Boards>
class MoveCounts {
 public:
  using Sites = typename Boards::Sites;
  using Survey = typename LocalRules<Boards>::Survey;

  static constexpr int kUnlimited = 10'000;

  /// The rules must outlive it.
  MoveCounts(const LocalRules<Boards>& rules, const rule_file::RuleFile& file)
      : rules_(rules), supplies_{supply_of(file, Side::Left), supply_of(file, Side::Right)} {}

  int most(const Survey& survey, Side side) const {
    const Sites& own = survey.reach[index(side)];
    const std::optional<Supply>& supply = supplies_[index(side)];
    if (own.empty()) return 0;
    if (!supply) return kUnlimited;
    const Sites within = rules_.only_loses_moves() ? own : survey.reach[0] | survey.reach[1];
    const int by_supply = (survey.now.sets[supply->state] & within).size() / supply->each_move;
    if (!rules_.only_loses_moves()) return by_supply;
    int by_shape = 0;
    for (const Sites* anchors = survey.legal[index(side)].data();
         const auto& shape : rules_.moves(side))
      by_shape += most_apart(shape.rewrite.writes, *anchors++);
    return std::min(by_supply, by_shape);
  }

  /// Twice the moves that a side can make whatever the other does, even moving second; perhaps
  /// with one over. `with_exposed` counts some that the other could spoil, which takes longer.
  int safe_halves(const Survey& survey, Side side, bool with_exposed) const {
    if (rules_.has_bans()) return rules_.only_loses_moves() ? 2 * safe_stones(survey, side) : 0;
    const Side other = opponent(side);
    Sites taken;
    const int safe = pack(survey, side, survey.reach[index(other)], [&](const Sites& sites) {
      taken |= sites;
      return sites;
    });
    if (!with_exposed || !rules_.only_loses_moves()) return 2 * safe;
    // Of moves so far apart that the other side spoils only one at a time, it gets half.
    return 2 * safe + pack(survey, side, taken, [&](const Sites& sites) {
             Sites near = sites;
             for (const Sites* anchors = survey.legal[index(other)].data();
                  const auto& shape : rules_.moves(other))
               near |=
                   cover(shape.fits.literals, *anchors++ & touching(shape.fits.literals, sites));
             return near;
           });
  }

 private:
  /// A state whose count no move raises, and that each of a side's moves lowers.
  struct Supply {
    State state;
    int each_move;
  };

  static std::optional<Supply> supply_of(const rule_file::RuleFile& file, Side side) {
    const int states = static_cast<int>(file.letters.size());
    for (int state = 0; state < states; ++state) {
      const compiler::Measure count = [&](int /*site*/, State own) { return own == state ? 1 : 0; };
      int least = kUnlimited;
      for (const rule_file::Rewrite& rewrite : file.rewrites[index(side)])
        least = std::min(least, -compiler::change_of(count, rewrite, states).second);
      if (least > 0 && !compiler::trend_of_count(file, States{1} << state).rises)
        return Supply{static_cast<State>(state), least};
    }
    return std::nullopt;
  }

  /// No more placements of one shape can be made, since each overlaps the next in its run.
  static int most_apart(const std::vector<rule_file::Write>& writes, Sites anchors) {
    if (writes.size() == 1) return anchors.size();
    const int step = writes[1].site;
    Sites chosen;
    while (!anchors.empty()) {
      const Sites first = anchors - anchors.rotated(-step);
      chosen |= first;
      anchors = anchors - first - first.rotated(-step);
    }
    return chosen.size();
  }

  /// Picks moves that keep off some sites, and counts them. `claim` is given the sites of each, and
  /// says which more to keep off.
  template <class Claim>
  int pack(const Survey& survey, Side side, Sites avoided, Claim claim) const {
    int count = 0;
    for (const Sites* anchors = survey.legal[index(side)].data();
         const auto& shape : rules_.moves(side)) {
      const rule_file::Term& pattern = shape.fits.literals;
      for (Sites rest = *anchors++; !rest.empty(); ++count) {
        rest = rest - touching(pattern, avoided);
        if (rest.empty()) break;
        avoided |= claim(cover(pattern, Sites::only(*rest.begin())));
      }
    }
    return count;
  }

  /// Single stones that can be placed in turn, though the other side fill all that it can reach.
  int safe_stones(const Survey& survey, Side side) const {
    const Sites& theirs = survey.reach[index(opponent(side))];
    SitesByState<Boards> sure = survey.now;
    SitesByState<Boards> feared = survey.now;
    for (std::size_t stone = 1; stone < feared.sets.size(); ++stone)
      feared.sets[stone] |= survey.ever.sets[stone] & theirs;
    sure.sets[kEmpty] = sure.sets[kEmpty] - theirs;
    int count = 0;
    for (const Sites* anchors = survey.legal[index(side)].data();
         const auto& shape : rules_.moves(side)) {
      const Sites sites = *anchors++ & sure.sets[kEmpty];
      if (!shape.fixed.is_single()) continue;
      const State stone = shape.fixed.to();
      for (const int site : sites) {
        if (!is_safe(site, stone, sure, feared)) continue;
        sure.sets[kEmpty].erase(site);
        sure.sets[stone].insert(site);
        feared.sets[stone].insert(site);
        ++count;
      }
    }
    return count;
  }

  bool is_safe(int site, State stone, const SitesByState<Boards>& sure,
               const SitesByState<Boards>& feared) const {
    const auto& neighbours = rules_.neighbours();
    const Sites own = Sites::only(site);
    const auto keeps_liberties = [&](States states) {
      if ((states & just(stone)) == 0) return !neighbours.around(own).intersects(feared.in(states));
      return neighbours.around(neighbours.flood(own, sure.in(states) | own))
          .intersects(sure.sets[kEmpty] - own);
    };
    return !rules_.completing(stone, feared).contains(site) &&
           std::ranges::all_of(rules_.banned_chains(), keeps_liberties);
  }

  const LocalRules<Boards>& rules_;
  std::array<std::optional<Supply>, 2> supplies_;
};

}  // namespace posdb::search
