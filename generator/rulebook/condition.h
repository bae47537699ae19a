#pragma once

#include <memory>
#include <vector>

#include "generator/graph/graph.h"
#include "generator/rules/position_set.h"

namespace posdb::rulebook {

/// A bit for each state.
using States = std::uint32_t;

constexpr States just(State state) { return States{1} << state; }

/// Says that a site is in one of some states.
struct Literal {
  int site;
  States states;

  auto operator<=>(const Literal&) const = default;
};
/// Says all of its literals, which are in the order of their sites.
using Term = std::vector<Literal>;

/// Something that is true or false of a position. Immutable.
class Condition {
 public:
  Condition() = default;
  Condition(const Condition&) = delete;
  Condition& operator=(const Condition&) = delete;
  virtual ~Condition() = default;

  virtual bool holds(const Position& position) const = 0;
  /// Where it holds: the sites that make it so, such as a line.
  virtual CellSet witnesses(const Position& /*position*/) const { return {}; }
  /// The positions in which it holds.
  virtual PositionSet where(SetAlgebra& sets) const = 0;
  /// Whether it is the same after an automorphism of the board's graph.
  virtual bool survives(const std::vector<int>& images) const = 0;
  /// Adds sets of sites, so that whether play from `position` ever makes it hold is decided within
  /// each set alone.
  virtual void add_scopes(const Position& position, std::vector<CellSet>& scopes) const {
    scopes.push_back(CellSet::first(static_cast<int>(position.size())));
  }
  /// If it says only that one of some terms holds: those, in rising order.
  virtual const std::vector<Term>* terms() const { return nullptr; }
};
using ConditionPtr = std::shared_ptr<const Condition>;

/// With no terms, it never holds.
ConditionPtr some_term(std::vector<Term> terms);
ConditionPtr any_of(std::vector<ConditionPtr> parts);
ConditionPtr all_of(std::vector<ConditionPtr> parts);
ConditionPtr negation(ConditionPtr condition);

/// Terms in rising order, once each, with their sites moved to `images` if there are any.
std::vector<Term> in_order(std::vector<Term> terms, const std::vector<int>& images = {});

PositionSet where(SetAlgebra& sets, Literal literal);

}  // namespace posdb::rulebook
