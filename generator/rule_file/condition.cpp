#include "generator/rule_file/condition.h"

#include <algorithm>
#include <iterator>

namespace posdb::rule_file {

std::strong_ordering Condition::operator<=>(const Condition& other) const = default;
bool Condition::operator==(const Condition& other) const = default;

std::vector<Term> in_order(std::vector<Term> terms) {
  for (Term& term : terms) std::ranges::sort(term);
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

std::vector<Term> terms_through(const std::vector<Term>& terms, int site) {
  std::vector<Term> found;
  std::ranges::copy_if(terms, std::back_inserter(found), [&](const Term& term) {
    return std::ranges::count(term, site, &Literal::site) > 0;
  });
  return found;
}

Condition some_term(std::vector<Term> terms) { return {.terms = in_order(std::move(terms))}; }

Condition any_of(std::vector<Condition> parts) {
  if (parts.size() == 1) return std::move(parts[0]);
  std::vector<Term> terms;
  for (Condition& part : parts) std::ranges::move(part.terms, std::back_inserter(terms));
  std::erase_if(parts, [](const Condition& part) { return part.kind == Condition::Kind::Terms; });
  if (parts.empty() || !terms.empty()) parts.insert(parts.begin(), some_term(std::move(terms)));
  if (parts.size() == 1) return std::move(parts[0]);
  return {.kind = Condition::Kind::Any, .parts = std::move(parts)};
}

Condition moved(Condition condition, const std::vector<int>& images, bool swaps_stones) {
  const auto seen = [&](States states) { return swaps_stones ? swapped(states) : states; };
  condition.states = seen(condition.states);
  for (Term& term : condition.terms) {
    for (Literal& literal : term) literal = {images[literal.site], seen(literal.states)};
  }
  condition.terms = in_order(std::move(condition.terms));
  for (std::vector<int>& region : condition.regions) {
    for (int& site : region) site = images[site];
    std::ranges::sort(region);
  }
  std::ranges::sort(condition.regions);
  for (Condition& part : condition.parts) part = moved(std::move(part), images, swaps_stones);
  std::ranges::sort(condition.parts);
  return condition;
}

std::optional<bool> by_counts(const Condition& condition, Hands hands,
                              std::span<const int> counts) {
  using enum Condition::Kind;
  if (condition.is_never()) return false;
  if (condition.kind == Count) {
    int count = condition.in_hands(hands);
    for (std::size_t state = 0; state < counts.size() && condition.counts_board; ++state)
      count += (condition.states >> state & 1) != 0 ? counts[state] : 0;
    if (count < condition.least && condition.counts_board && counts.empty()) return std::nullopt;
    return count >= condition.least;
  }
  if (condition.kind != Not && condition.kind != All && condition.kind != Any) return std::nullopt;
  // One part settles an Any if it holds, and the other two if it does not.
  const bool settles = condition.kind == Any;
  std::optional<bool> holds = condition.kind == All;
  for (const Condition& part : condition.parts) {
    const std::optional<bool> own = by_counts(part, hands, counts);
    if (own == settles) return condition.kind != All;
    if (!own) holds.reset();
  }
  return holds;
}

CellSet triggers(const Condition& condition, State from, State to) {
  const auto enters = [&](States states) {
    return (states & just(to)) != 0 && (states & just(from)) == 0;
  };
  const auto anywhere_if = [](bool may) { return may ? ~CellSet{} : CellSet{}; };
  CellSet sites;
  switch (condition.kind) {
    case Condition::Kind::Terms:
      for (const Term& term : condition.terms) {
        for (const auto [site, states] : term) {
          if (enters(states)) sites.insert(site);
        }
      }
      return sites;
    case Condition::Kind::Chain:
    case Condition::Kind::Count:
      return anywhere_if(enters(condition.states));
    case Condition::Kind::Surrounded:
      return anywhere_if(to != kEmpty);
    case Condition::Kind::Enclosed:
      return anywhere_if(enters(condition.states) || enters(~condition.states));
    case Condition::Kind::Sees:
      return anywhere_if((condition.states & just(to)) != 0);
    case Condition::Kind::Not:
      return triggers(condition.parts[0], to, from);
    default:
      for (const Condition& part : condition.parts) sites |= triggers(part, from, to);
      return sites;
  }
}

}  // namespace posdb::rule_file
