#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "solver/dense/block_conditions.h"

namespace posdb::dense {

/// The positions of a block in which some variables have given values.
struct Cube {
  /// Those of them that are in another too, if any are.
  std::optional<Cube> within(Cube other) const {
    if ((needed & other.needed & (values ^ other.values)) != 0) return std::nullopt;
    return Cube{needed | other.needed, values | other.values};
  }

  /// Those in which a term holds.
  std::optional<Cube> where(const rule_file::Term& term, const BlockSites& sites) const {
    Cube more;
    for (const auto [site, states] : term) {
      const BlockSites::Content content = sites.contents[site];
      const States possible =
          content < 0 ? just(BlockSites::state_of(content)) : just(kLeft) | just(kRight);
      if ((possible & states) == 0) return std::nullopt;
      if ((possible & ~states) == 0) continue;
      more.needed |= std::uint64_t{1} << content;
      more.values |= std::uint64_t{states >> kRight & 1} << content;
    }
    return within(more);
  }

  /// Cuts those that are in none of some other cubes into cubes, and visits each.
  template <class Visit>
  void each_outside(std::span<const Cube> others, const Visit& visit) const {
    if (others.empty()) return visit(*this);
    const Cube first = others[0];
    if (!within(first)) return each_outside(others.subspan(1), visit);
    Cube agreeing = *this;
    for (std::uint64_t rest = first.needed & ~needed; rest != 0; rest &= rest - 1) {
      const std::uint64_t bit = rest & -rest;
      agreeing.needed |= bit;
      Cube{agreeing.needed, agreeing.values | (bit & ~first.values)}.each_outside(others.subspan(1),
                                                                                  visit);
      agreeing.values |= bit & first.values;
    }
  }

  std::uint64_t needed = 0;
  std::uint64_t values = 0;
};

}  // namespace posdb::dense
