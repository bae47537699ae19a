#include "generator/rulebook/condition.h"

#include <algorithm>
#include <bit>
#include <span>

namespace posdb::rulebook {
namespace {

class SomeTerm final : public Condition {
 public:
  explicit SomeTerm(std::vector<Term> terms) : terms_(in_order(std::move(terms))) {}

  bool holds(const Position& position) const override {
    return std::ranges::any_of(terms_, [&](const Term& term) { return is_so(term, position); });
  }

  CellSet witnesses(const Position& position) const override {
    CellSet sites;
    for (const Term& term : terms_) {
      if (!is_so(term, position)) continue;
      for (const Literal literal : term) sites.insert(literal.site);
    }
    return sites;
  }

  PositionSet where(SetAlgebra& sets) const override { return where(sets, terms_); }

  bool survives(const std::vector<int>& images) const override {
    return in_order(terms_, images) == terms_;
  }

  void add_scopes(const Position& position, std::vector<CellSet>& scopes) const override {
    const auto may_be_so = [&](Literal literal) {
      return position[literal.site] == kEmpty ||
             (literal.states & just(position[literal.site])) != 0;
    };
    for (const Term& term : terms_) {
      if (!std::ranges::all_of(term, may_be_so)) continue;
      CellSet& scope = scopes.emplace_back();
      for (const Literal literal : term) scope.insert(literal.site);
    }
  }

  const std::vector<Term>* terms() const override { return &terms_; }

 private:
  static bool is_so(const Term& term, const Position& position) {
    return std::ranges::all_of(term, [&](Literal literal) {
      return (literal.states & just(position[literal.site])) != 0;
    });
  }

  /// By halves, so that only the last few unions are of large sets.
  static PositionSet where(SetAlgebra& sets, std::span<const Term> terms) {
    if (terms.empty()) return sets.none();
    if (const std::size_t half = terms.size() / 2; half > 0)
      return where(sets, terms.first(half)) | where(sets, terms.subspan(half));
    PositionSet all = sets.all();
    for (const Literal literal : terms[0]) all &= rulebook::where(sets, literal);
    return all;
  }

  std::vector<Term> terms_;
};

/// Any of its parts, or all of them.
class Junction final : public Condition {
 public:
  Junction(std::vector<ConditionPtr> parts, bool needs_all)
      : parts_(std::move(parts)), needs_all_(needs_all) {}

  bool holds(const Position& position) const override {
    const auto decides = [&](const ConditionPtr& part) {
      return part->holds(position) != needs_all_;
    };
    return std::ranges::any_of(parts_, decides) != needs_all_;
  }

  CellSet witnesses(const Position& position) const override {
    CellSet sites;
    for (const ConditionPtr& part : parts_) {
      if (part->holds(position)) sites |= part->witnesses(position);
    }
    return sites;
  }

  PositionSet where(SetAlgebra& sets) const override {
    PositionSet found = needs_all_ ? sets.all() : sets.none();
    for (const ConditionPtr& part : parts_)
      found = needs_all_ ? found & part->where(sets) : found | part->where(sets);
    return found;
  }

  bool survives(const std::vector<int>& images) const override {
    return std::ranges::all_of(parts_,
                               [&](const ConditionPtr& part) { return part->survives(images); });
  }

  void add_scopes(const Position& position, std::vector<CellSet>& scopes) const override {
    if (needs_all_) return Condition::add_scopes(position, scopes);
    for (const ConditionPtr& part : parts_) part->add_scopes(position, scopes);
  }

 private:
  std::vector<ConditionPtr> parts_;
  bool needs_all_;
};

class Negation final : public Condition {
 public:
  explicit Negation(ConditionPtr inner) : inner_(std::move(inner)) {}

  bool holds(const Position& position) const override { return !inner_->holds(position); }
  PositionSet where(SetAlgebra& sets) const override { return ~inner_->where(sets); }
  bool survives(const std::vector<int>& images) const override { return inner_->survives(images); }

 private:
  ConditionPtr inner_;
};

}  // namespace

ConditionPtr some_term(std::vector<Term> terms) {
  return std::make_shared<SomeTerm>(std::move(terms));
}

ConditionPtr any_of(std::vector<ConditionPtr> parts) {
  std::vector<Term> terms;
  std::erase_if(parts, [&](const ConditionPtr& part) {
    if (part->terms() != nullptr)
      terms.insert(terms.end(), part->terms()->begin(), part->terms()->end());
    return part->terms() != nullptr;
  });
  if (parts.empty() || !terms.empty()) parts.insert(parts.begin(), some_term(std::move(terms)));
  return parts.size() == 1 ? parts[0] : std::make_shared<Junction>(std::move(parts), false);
}

ConditionPtr all_of(std::vector<ConditionPtr> parts) {
  return std::make_shared<Junction>(std::move(parts), true);
}

ConditionPtr negation(ConditionPtr condition) {
  return std::make_shared<Negation>(std::move(condition));
}

std::vector<Term> in_order(std::vector<Term> terms, const std::vector<int>& images) {
  for (Term& term : terms) {
    for (Literal& literal : term)
      literal.site = images.empty() ? literal.site : images[literal.site];
    std::ranges::sort(term);
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

PositionSet where(SetAlgebra& sets, Literal literal) {
  PositionSet found = sets.none();
  for (States rest = literal.states; rest != 0; rest &= rest - 1)
    found |= sets.is(literal.site, static_cast<State>(std::countr_zero(rest)));
  return found;
}

}  // namespace posdb::rulebook
