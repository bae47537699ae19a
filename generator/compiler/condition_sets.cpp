#include "generator/compiler/condition_sets.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <span>
#include <utility>

#include "generator/compiler/condition_formula.h"

namespace posdb::compiler {
namespace {

using rule_file::Term;

class ConditionSets : public ConditionFormula<ConditionSets, PositionSet> {
 public:
  ConditionSets(const Graph& graph, const std::vector<int>& order, SetAlgebra& sets)
      : ConditionFormula(graph), order_(order), sets_(sets) {}

  PositionSet none() { return sets_.none(); }
  PositionSet all() { return sets_.all(); }

  PositionSet chain(const Condition& condition) {
    return condition.regions.size() == 2 ? chain_between(condition)
                                         : ConditionFormula::chain(condition);
  }

  PositionSet is(int site, States states) {
    PositionSet found = sets_.none();
    for (States rest = states; rest != 0; rest &= rest - 1)
      found |= sets_.is(site, static_cast<State>(std::countr_zero(rest)));
    return found;
  }

  /// Terms that lie near each other in the order are united first.
  PositionSet some_term(const std::vector<Term>& terms) {
    std::vector<int> place(order_.size());
    for (int i = 0; i < std::ssize(order_); ++i) place[order_[i]] = i;
    std::vector<std::vector<PositionSet>> by_first_place(order_.size());
    for (const Term& term : terms) {
      PositionSet all = sets_.all();
      int first = place[term[0].site];
      for (const auto [site, states] : term) {
        all &= is(site, states);
        first = std::min(first, place[site]);
      }
      by_first_place[first].push_back(all);
    }
    std::vector<PositionSet> parts;
    parts.reserve(by_first_place.size());
    for (const std::vector<PositionSet>& own : by_first_place) parts.push_back(union_of(own));
    return union_of(parts);
  }

  void spread(const std::vector<PositionSet>& own, std::vector<PositionSet>& seeds) const {
    for (bool grew = true; std::exchange(grew, false);) {
      for (int site = 0; site < graph_.size(); ++site) {
        PositionSet reached = seeds[site];
        for (const int other : graph_.neighbours(site)) reached |= seeds[other];
        reached &= own[site];
        grew |= std::exchange(seeds[site], reached) != reached;
      }
    }
  }

 private:
  /// By halves, so that only the last few unions are of large sets.
  PositionSet union_of(std::span<const PositionSet> parts) {
    if (parts.size() < 2) return parts.empty() ? sets_.none() : parts[0];
    return union_of(parts.first(parts.size() / 2)) | union_of(parts.subspan(parts.size() / 2));
  }

  /// Takes the sites out, the last first. Where one has a stone, it links all that it was linked
  /// to. That is far quicker than `spread`, but tells only of two regions.
  PositionSet chain_between(const Condition& chain) {
    const int near = graph_.size();
    const int far = near + 1;
    // links[a][b]: the positions in which a and b touch, or stones that are taken out join them.
    std::vector<std::map<int, PositionSet>> links(far + 1);
    const auto link = [&](int a, int b, PositionSet where) {
      PositionSet& known = links[a].try_emplace(b, where).first->second;
      links[b].insert_or_assign(a, known |= where);
    };
    link(near, far, sets_.none());
    for (const int site : chain.regions[0]) link(near, site, sets_.all());
    for (const int site : chain.regions[1]) link(far, site, sets_.all());
    for (const std::vector<int>& edge : graph_.edges()) link(edge[0], edge[1], sets_.all());
    for (const int site : order_ | std::views::reverse) {
      const PositionSet has_stone = is(site, chain.states);
      for (auto a = links[site].begin(); a != links[site].end(); ++a) {
        links[a->first].erase(site);
        const PositionSet through = has_stone & a->second;
        for (auto b = links[site].begin(); b != a; ++b)
          link(a->first, b->first, through & b->second);
      }
    }
    return links[near].at(far);
  }

  const std::vector<int>& order_;
  SetAlgebra& sets_;
};

}  // namespace

Endings endings_of(const rule_file::RuleFile& file, const std::vector<int>& order,
                   SetAlgebra& sets) {
  return ConditionSets(file.graph, order, sets).endings(file);
}

}  // namespace posdb::compiler
