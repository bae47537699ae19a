#include "generator/compiler/condition_sets.h"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <span>
#include <utility>

namespace posdb::compiler {
namespace {

using rule_file::Condition;
using rule_file::Term;

class ConditionSets {
 public:
  ConditionSets(const Graph& graph, const std::vector<int>& order, SetAlgebra& sets)
      : graph_(graph), order_(order), sets_(sets) {}

  PositionSet where(const Condition& condition) {
    switch (condition.kind) {
      case Condition::Kind::Terms:
        return some_term(condition.terms);
      case Condition::Kind::Chain:
        return condition.regions.size() == 2 ? chain_between(condition) : chain_joining(condition);
      case Condition::Kind::Surrounded:
        return surrounded(condition.states);
      case Condition::Kind::Sees:
        return seeing(condition.states);
      case Condition::Kind::Not:
        return ~where(condition.parts[0]);
      default:
        const bool needs_all = condition.kind == Condition::Kind::All;
        PositionSet found = needs_all ? sets_.all() : sets_.none();
        for (const Condition& part : condition.parts)
          found = needs_all ? found & where(part) : found | where(part);
        return found;
    }
  }

 private:
  PositionSet is(int site, States states) {
    PositionSet found = sets_.none();
    for (States rest = states; rest != 0; rest &= rest - 1)
      found |= sets_.is(site, static_cast<State>(std::countr_zero(rest)));
    return found;
  }

  PositionSet beside(int site, State state) {
    PositionSet found = sets_.none();
    for (const int other : graph_.neighbours(site)) found |= sets_.is(other, state);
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

  /// For each site, the positions in which its chain has a site s of which `seeds[s]` is true.
  std::vector<PositionSet> spread(States states, std::vector<PositionSet> seeds) {
    std::vector<PositionSet> own;
    for (int site = 0; site < graph_.size(); ++site)
      seeds[site] &= own.emplace_back(is(site, states));
    for (bool grew = true; std::exchange(grew, false);) {
      for (int site = 0; site < graph_.size(); ++site) {
        PositionSet reached = seeds[site];
        for (const int other : graph_.neighbours(site)) reached |= seeds[other];
        reached &= own[site];
        grew |= std::exchange(seeds[site], reached) != reached;
      }
    }
    return seeds;
  }

  /// Some site of the last region is joined to each of the others.
  PositionSet chain_joining(const Condition& chain) {
    const std::vector<int>& last = chain.regions.back();
    std::vector<PositionSet> joined(graph_.size(), sets_.all());
    for (const std::vector<int>& region :
         std::span(chain.regions).first(chain.regions.size() - 1)) {
      std::vector<PositionSet> seeds(graph_.size(), sets_.none());
      for (const int site : region) seeds[site] = sets_.all();
      seeds = spread(chain.states, std::move(seeds));
      for (const int site : last) joined[site] &= seeds[site];
    }
    PositionSet found = sets_.none();
    for (const int site : last) found |= joined[site];
    return found;
  }

  PositionSet surrounded(States states) {
    std::vector<PositionSet> breathes(graph_.size(), sets_.none());
    for (int site = 0; site < graph_.size(); ++site) breathes[site] = beside(site, kEmpty);
    breathes = spread(states, std::move(breathes));
    PositionSet all_breathe = sets_.all();
    for (int site = 0; site < graph_.size(); ++site)
      all_breathe &= breathes[site] | ~is(site, states);
    return ~all_breathe;
  }

  PositionSet seeing(States states) {
    PositionSet found = sets_.none();
    for (int site = 0; site < graph_.size(); ++site) {
      PositionSet sees_all = sets_.all();
      for (States rest = states; rest != 0; rest &= rest - 1)
        sees_all &= beside(site, static_cast<State>(std::countr_zero(rest)));
      found |= sees_all;
    }
    return found;
  }

  const Graph& graph_;
  const std::vector<int>& order_;
  SetAlgebra& sets_;
};

}  // namespace

PositionSet where(const Condition& condition, const Graph& graph, const std::vector<int>& order,
                  SetAlgebra& sets) {
  return ConditionSets(graph, order, sets).where(condition);
}

}  // namespace posdb::compiler
