#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "solver/dense/block_conditions.h"
#include "solver/runtime/vectorised.h"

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

  /// Whether a truth table has any of its positions.
  bool meets(const Word* table, std::size_t words) const {
    const Word own = within_word();
    for (std::size_t w = 0; w < words; ++w) {
      if ((table[w] & only_if((w & needed / 64) == values / 64, own)) != 0) return true;
    }
    return false;
  }

  /// Clears its positions in a truth table.
  void remove_from(Word* table, std::size_t words) const {
    vectorised([=, tested = needed / 64, wanted = values / 64, own = within_word()] {
      for (std::size_t w = 0; w < words; ++w) table[w] &= ~only_if((w & tested) == wanted, own);
    });
  }

  /// Its positions in a word that has any.
  Word within_word() const {
    Word own = ~Word{0};
    for (std::uint64_t rest = needed % 64; rest != 0; rest &= rest - 1) {
      const int variable = std::countr_zero(rest);
      own &= kHaving[variable] ^ ((values >> variable & 1) - 1);
    }
    return own;
  }

  std::uint64_t needed = 0;
  std::uint64_t values = 0;
};

}  // namespace posdb::dense
