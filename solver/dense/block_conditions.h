#pragma once

#include <array>
#include <vector>

#include "generator/compiler/condition_formula.h"
#include "solver/dense/kernel.h"

namespace posdb::dense {

/// What each site holds in a block: the number of a variable, or a constant state.
class BlockSites {
 public:
  using Content = std::int8_t;

  /// X and O come out as the constants of a Substitution.
  static constexpr Content constant(State state) {
    return static_cast<Content>(state == kEmpty ? -3 : state <= kRight ? -state : -1 - state);
  }
  static constexpr State state_of(Content content) {
    return static_cast<State>(content == -3 ? kEmpty : content >= -2 ? -content : -1 - content);
  }

  BlockSites(const BlockSpace& space, BlockKey key, const BlockSpace::Counts& counts)
      : hands(space.has_hands(counts) ? space.hands(counts) : Hands{}) {
    for (int site = 0; site < space.sites(); ++site) {
      const int kind = space.kind_at(key, site);
      contents[site] = !space.is_open(site)                 ? constant(space.fixed_state(site))
                       : kind == 1 && space.has_variables() ? static_cast<Content>(variables++)
                                                            : constant(space.state_of(kind));
    }
  }

  std::array<Content, 64> contents;
  int variables = 0;
  Hands hands;
};
static_assert(BlockSites::constant(kLeft) == Substitution::kZero &&
              BlockSites::constant(kRight) == Substitution::kOne);

class BlockConditions;

/// Some of the positions of a block, as a wire of a circuit.
struct BlockSet {
  BlockSet operator~() const { return {owner, wire ^ 1}; }
  BlockSet operator&(BlockSet other) const;
  BlockSet operator|(BlockSet other) const { return ~(~*this & ~other); }
  bool operator==(const BlockSet&) const = default;

  BlockConditions* owner;
  Circuit::Wire wire;
};

/// Turns conditions into a circuit on the variables of one block. Most of a condition falls away,
/// since the block already says which sites are empty.
class BlockConditions : public compiler::ConditionFormula<BlockConditions, BlockSet> {
 public:
  BlockConditions(const Graph& graph, const Kernel& kernel)
      : ConditionFormula(graph), kernel_(kernel) {}

  /// Starts afresh. The sites must stay until the tables are written.
  void begin(const BlockSites& sites, bool complements);
  /// Writes the truth table of each wire.
  void write(std::span<const Circuit::Wire> wires, Word* const* tables);

  BlockSet none() { return {this, Circuit::kFalse}; }
  BlockSet all() { return {this, Circuit::kTrue}; }
  BlockSet is(int site, States states) {
    const BlockSites::Content content = sites_->contents[site];
    if (content < 0) return {this, states >> BlockSites::state_of(content) & 1};
    const Circuit::Wire if_left = states >> kLeft & 1;
    if (if_left == (states >> kRight & 1)) return {this, if_left};
    return {this, 2 * (1 + static_cast<Circuit::Wire>(content)) + (if_left ^ complements_)};
  }
  BlockSet both(BlockSet a, BlockSet b) {
    if (a.wire > b.wire) std::swap(a, b);
    if (a.wire == Circuit::kFalse || a == ~b) return none();
    return a.wire == Circuit::kTrue || a == b ? b : gate(a, b);
  }
  BlockSet some_term(const std::vector<rule_file::Term>& terms);
  void spread(const std::vector<BlockSet>& own, std::vector<BlockSet>& seeds);

 private:
  BlockSet gate(BlockSet a, BlockSet b) {
    circuit_.gates.push_back({circuit_.registers, a.wire, b.wire});
    return {this, 2 * circuit_.registers++};
  }

  Kernel kernel_;
  const BlockSites* sites_ = nullptr;
  Circuit::Wire complements_ = 0;
  Circuit circuit_;
  std::vector<Word> registers_;
};

inline BlockSet BlockSet::operator&(BlockSet other) const { return owner->both(*this, other); }

}  // namespace posdb::dense
