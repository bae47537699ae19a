#include "generator/rule_file/evaluation.h"

#include <algorithm>

namespace posdb::rule_file {
namespace {

using Kind = Condition::Kind;

struct Chain {
  CellSet stones;
  CellSet liberties;
};

std::vector<Chain> chains_of(States states, const Graph& graph, const Position& position) {
  std::vector<Chain> chains;
  CellSet seen;
  std::vector<int> stack;
  const auto visit = [&](int site) {
    if ((states & just(position[site])) == 0 || seen.contains(site)) return;
    seen.insert(site);
    stack.push_back(site);
  };
  for (int first = 0; first < graph.size(); ++first) {
    visit(first);
    if (!stack.empty()) chains.emplace_back();
    while (!stack.empty()) {
      const int site = stack.back();
      stack.pop_back();
      chains.back().stones.insert(site);
      for (const int other : graph.neighbours(site)) {
        if (position[other] == kEmpty) chains.back().liberties.insert(other);
        visit(other);
      }
    }
  }
  return chains;
}

bool is_cut_off(const Chain& chain, const Condition& condition) {
  return condition.kind == Kind::Surrounded
             ? chain.liberties.empty()
             : !chain.stones.intersects(CellSet::of(condition.regions[0]));
}

}  // namespace

std::optional<CellSet> witnesses(const Condition& condition, const Graph& graph,
                                 const Position& position) {
  std::optional<CellSet> found;
  const auto add = [&](const CellSet& sites) { found = found.value_or(CellSet{}) | sites; };
  const auto is_so = [&](Literal literal) {
    return (literal.states & just(position[literal.site])) != 0;
  };
  switch (condition.kind) {
    case Kind::Terms:
      for (const Term& term : condition.terms) {
        if (!std::ranges::all_of(term, is_so)) continue;
        for (const Literal literal : term) add(CellSet::only(literal.site));
      }
      break;
    case Kind::Chain:
      for (const Chain& chain : chains_of(condition.states, graph, position)) {
        if (std::ranges::all_of(condition.regions, [&](const std::vector<int>& region) {
              return chain.stones.intersects(CellSet::of(region));
            }))
          return chain.stones;
      }
      break;
    case Kind::Surrounded:
    case Kind::Enclosed:
      for (const Chain& chain : chains_of(condition.states, graph, position)) {
        if (is_cut_off(chain, condition)) return chain.stones;
      }
      break;
    case Kind::Sees:
      for (int site = 0; site < graph.size(); ++site) {
        States unseen = condition.states;
        for (const int other : graph.neighbours(site)) unseen &= ~just(position[other]);
        if (unseen == 0) return CellSet::only(site);
      }
      break;
    case Kind::Count:
      found.emplace();
      for (int site = 0; site < graph.size() && condition.counts_board; ++site) {
        if (is_so({site, condition.states})) found->insert(site);
      }
      if (found->size() + (condition.counts_hands ? condition.in_hands(hands_of(position)) : 0) <
          condition.least)
        found.reset();
      break;
    case Kind::Not:
      if (!holds(condition.parts[0], graph, position)) return CellSet{};
      break;
    case Kind::All:
      found.emplace();
      [[fallthrough]];
    case Kind::Any:
      for (const Condition& part : condition.parts) {
        const std::optional<CellSet> sites = witnesses(part, graph, position);
        if (!sites && condition.kind == Kind::All) return std::nullopt;
        if (sites) add(*sites);
      }
  }
  return found;
}

}  // namespace posdb::rule_file
