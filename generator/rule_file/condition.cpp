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

Condition moved(Condition condition, const std::vector<int>& images) {
  for (Term& term : condition.terms) {
    for (Literal& literal : term) literal.site = images[literal.site];
  }
  condition.terms = in_order(std::move(condition.terms));
  for (std::vector<int>& region : condition.regions) {
    for (int& site : region) site = images[site];
    std::ranges::sort(region);
  }
  std::ranges::sort(condition.regions);
  for (Condition& part : condition.parts) part = moved(std::move(part), images);
  std::ranges::sort(condition.parts);
  return condition;
}

bool may_start(const Condition& condition, int site, State from, State to) {
  const auto enters = [&](States states) {
    return (states & just(to)) != 0 && (states & just(from)) == 0;
  };
  switch (condition.kind) {
    case Condition::Kind::Terms:
      return std::ranges::any_of(condition.terms, [&](const Term& term) {
        const auto literal = std::ranges::lower_bound(term, site, {}, &Literal::site);
        return literal != term.end() && literal->site == site && enters(literal->states);
      });
    case Condition::Kind::Chain:
      return enters(condition.states);
    case Condition::Kind::Surrounded:
      return to != kEmpty;
    case Condition::Kind::Sees:
      return (condition.states & just(to)) != 0;
    case Condition::Kind::Not:
      return may_start(condition.parts[0], site, to, from);
    default:
      return std::ranges::any_of(
          condition.parts, [&](const Condition& part) { return may_start(part, site, from, to); });
  }
}

}  // namespace posdb::rule_file
