#pragma once

#include <bit>
#include <span>
#include <vector>

#include "generator/game/formulas.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// Writes a condition as a formula over sets of positions, of whatever kind an engine has. The
/// engine's `Sets` derives from this, and adds these, where a Set has the operators &, | and ~:
///
///     Set none(), all()
///     Set is(site, states)
///     Set some_term(terms)
///     void spread(own, seeds)    gives each seeds[s] all that a chain of own[] sites joins to it
///
/// It may also hide `chain` with a quicker one.
template <class Sets, class Set>
class ConditionFormula {
 public:
  using Condition = rule_file::Condition;

  /// The positions in which it holds.
  Set where(const Condition& condition) {
    switch (condition.kind) {
      case Condition::Kind::Terms:
        return sets().some_term(condition.terms);
      case Condition::Kind::Chain:
        return sets().chain(condition);
      case Condition::Kind::Surrounded:
        return cut_off(condition.states, [&](int site) { return beside(site, just(kEmpty)); });
      case Condition::Kind::Enclosed:
        return cut_off(condition.states, [&](int site) {
          return std::ranges::count(condition.regions[0], site) > 0 ? sets().all() : sets().none();
        });
      case Condition::Kind::Sees:
        return seeing(condition.states);
      case Condition::Kind::Count:
        return at_least(std::max(0, condition.least - condition.in_hands(hands_)),
                        condition.counts_board ? condition.states : 0);
      case Condition::Kind::Not:
        return ~where(condition.parts[0]);
      default:
        const bool needs_all = condition.kind == Condition::Kind::All;
        Set found = needs_all ? sets().all() : sets().none();
        for (const Condition& part : condition.parts)
          found = needs_all ? found & where(part) : found | where(part);
        return found;
    }
  }

  EndingSets<Set> endings(const rule_file::RuleFile& file) {
    const Set none = sets().none();
    EndingSets<Set> found{where(file.illegal), none, none, none, none};
    for (int cell = 0, step = file.lattice.board.columns;
         file.has_gravity && cell + step < graph_.size(); ++cell)
      found.illegal =
          found.illegal | (~sets().is(cell, just(kEmpty)) & sets().is(cell + step, just(kEmpty)));
    const auto add = [&](Set positions, Outcome outcome) {
      if (result_for(outcome, Side::Left) == Result::Win)
        found.left_has_won = found.left_has_won | positions;
      if (result_for(outcome, Side::Right) == Result::Win)
        found.right_has_won = found.right_has_won | positions;
      if (outcome == Outcome::D) found.drawn = found.drawn | positions;
      found.over = found.over | positions;
    };

    const Set allowed = ~found.illegal;
    std::vector<Set> met;
    Set once = none;
    Set twice = none;
    for (const rule_file::RuleFile::Ending& ending : file.endings) {
      met.push_back(where(ending.condition) & allowed);
      twice = twice | (once & met.back());
      once = once | met.back();
    }
    const Set alone = file.allows_two_endings() ? ~twice : sets().all();
    for (std::size_t i = 0; i < met.size(); ++i) add(met[i] & alone, file.endings[i].outcome);
    if (file.allows_two_endings()) {
      add(twice, *file.both);
    } else {
      found.illegal = found.illegal | twice;
    }
    if (file.full) {
      Set full = sets().all();
      for (int site = 0; site < graph_.size(); ++site) full = full & ~sets().is(site, just(kEmpty));
      add(full & allowed & ~once, *file.full);
    }
    return found;
  }

  /// Some site of the last region is joined to each of the others.
  Set chain(const Condition& condition) {
    const std::vector<int>& last = condition.regions.back();
    const std::vector<Set> own = each_site(condition.states);
    std::vector<Set> joined = own;
    for (const std::vector<int>& region :
         std::span(condition.regions).first(condition.regions.size() - 1)) {
      std::vector<Set> seeds(graph_.size(), sets().none());
      for (const int site : region) seeds[site] = own[site];
      sets().spread(own, seeds);
      for (const int site : last) joined[site] = joined[site] & seeds[site];
    }
    Set found = sets().none();
    for (const int site : last) found = found | joined[site];
    return found;
  }

 protected:
  /// The graph must outlive it.
  explicit ConditionFormula(const Graph& graph) : graph_(graph) {}

  const Graph& graph_;
  Hands hands_{};  ///< They are the same in all the positions.

 private:
  Sets& sets() { return static_cast<Sets&>(*this); }

  std::vector<Set> each_site(States states) {
    std::vector<Set> own;
    own.reserve(graph_.size());
    for (int site = 0; site < graph_.size(); ++site) own.push_back(sets().is(site, states));
    return own;
  }

  Set beside(int site, States states) {
    Set found = sets().none();
    for (const int other : graph_.neighbours(site)) found = found | sets().is(other, states);
    return found;
  }

  /// Some whole chain has no site that is an outlet.
  template <class Outlet>
  Set cut_off(States states, Outlet outlet) {
    const std::vector<Set> own = each_site(states);
    std::vector<Set> breathes = own;
    for (int site = 0; site < graph_.size(); ++site) breathes[site] = own[site] & outlet(site);
    sets().spread(own, breathes);
    Set all_breathe = sets().all();
    for (int site = 0; site < graph_.size(); ++site)
      all_breathe = all_breathe & (breathes[site] | ~own[site]);
    return ~all_breathe;
  }

  Set seeing(States states) {
    Set found = sets().none();
    for (int site = 0; site < graph_.size(); ++site) {
      Set sees_all = sets().all();
      for (States rest = states; rest != 0; rest &= rest - 1)
        sees_all = sees_all & beside(site, rest & -rest);
      found = found | sees_all;
    }
    return found;
  }

  Set at_least(int least, States states) {
    if (least > graph_.size()) return sets().none();
    std::vector<Set> having(least + 1, sets().none());  // At least so many, among the sites so far.
    having[0] = sets().all();
    for (int site = 0; site < graph_.size(); ++site) {
      const Set counts = sets().is(site, states);
      if (counts == sets().none()) continue;
      for (int count = least; count > 0; --count)
        having[count] = having[count] | (having[count - 1] & counts);
    }
    return having[least];
  }
};

}  // namespace posdb::compiler
