#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "generator/encoding/cell_set.h"
#include "generator/encoding/position.h"

// What a rule file can say of a position, as plain data, once its patterns have been laid on the
// board. On a row of three cells, "XX" becomes two terms: (a1 is X and b1 is X) or (b1 is X and c1
// is X). A chain is a connected set of sites whose states are among some given ones.

namespace posdb::rule_file {

/// Says that a site is in one of some states.
struct Literal {
  int site;
  States states;

  auto operator<=>(const Literal&) const = default;
};
/// Says all of its literals, which are in the order of their sites.
using Term = std::vector<Literal>;

struct Condition {
  enum class Kind : std::uint8_t {
    Terms,       ///< One of `terms` holds. They are in rising order.
    Chain,       ///< One chain of `states` has a site in each of `regions`.
    Surrounded,  ///< Some whole chain of `states` has no empty neighbour.
    Enclosed,    ///< Some whole chain of `states` has no site in the one region.
    Sees,        ///< Some site has a neighbour in each of `states`.
    Count,       ///< At least `least` sites, or stones in hand, are in `states`.
    Not,         ///< Its one part does not hold.
    All,
    Any,
  };

  Kind kind = Kind::Terms;
  std::vector<Term> terms;
  States states = 0;
  int least = 0;
  std::vector<std::vector<int>> regions;
  std::vector<Condition> parts;
  bool counts_board = true;
  bool counts_hands = false;

  /// What a count gets from the hands.
  int in_hands(Hands hands) const {
    const auto held = [&](Side side) {
      return counts_hands && (states & just(stone(side))) != 0 ? hands[index(side)] : 0;
    };
    return held(Side::Left) + held(Side::Right);
  }

  /// Whether it is a list of no terms, as it is by default.
  bool is_never() const { return kind == Kind::Terms && terms.empty(); }

  std::strong_ordering operator<=>(const Condition& other) const;
  bool operator==(const Condition& other) const;
};

/// With the first two kinds of stone in each other's place.
constexpr States swapped(States states) {
  const bool has_one = ((states >> kLeft ^ states >> kRight) & 1) != 0;
  return has_one ? states ^ (just(kLeft) | just(kRight)) : states;
}

/// Terms in rising order, once each.
std::vector<Term> in_order(std::vector<Term> terms);

/// Those of some terms that have a site.
std::vector<Term> terms_through(const std::vector<Term>& terms, int site);

Condition some_term(std::vector<Term> terms);
/// It gathers the terms of all the parts into one.
Condition any_of(std::vector<Condition> parts);

/// The same condition once each site has gone to its image, and perhaps the first two kinds of
/// stone have changed places. Its lists are sorted, for comparing.
Condition moved(Condition condition, const std::vector<int>& images, bool swaps_stones = false);

/// Whether a condition holds, if that follows from the hands and from how many sites are in each
/// state. Those counts may be unknown, and are then an empty list.
std::optional<bool> by_counts(const Condition& condition, Hands hands, std::span<const int> counts);

/// The sites at which a change from one state to another may make the condition hold, if it did
/// not.
CellSet triggers(const Condition& condition, State from, State to);

}  // namespace posdb::rule_file
