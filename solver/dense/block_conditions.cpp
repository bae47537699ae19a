#include "solver/dense/block_conditions.h"

namespace posdb::dense {

void BlockConditions::begin(const BlockSites& sites, bool complements) {
  sites_ = &sites;
  hands_ = sites.hands;
  complements_ = static_cast<Circuit::Wire>(complements);
  circuit_.variables = sites.variables;
  circuit_.registers = 1 + sites.variables;
  circuit_.gates.clear();
  circuit_.stages.clear();
}

void BlockConditions::write(std::span<const Circuit::Wire> wires, Word* const* tables) {
  circuit_.stages.push_back({circuit_.gates.size(), /*is_loop=*/false});
  registers_.resize(std::max(registers_.size(), circuit_.registers * Kernel::kTile));
  kernel_.evaluate(circuit_, wires, tables, registers_.data());
}

BlockSet BlockConditions::some_term(const std::vector<rule_file::Term>& terms) {
  const auto is_possible = [&](rule_file::Literal literal) {
    return is(literal.site, literal.states) != none();
  };
  BlockSet found = none();
  for (const rule_file::Term& term : terms) {
    if (!std::ranges::all_of(term, is_possible)) continue;
    BlockSet holds = all();
    for (const auto [site, states] : term) holds = holds & is(site, states);
    found = found | holds;
  }
  return found;
}

void BlockConditions::spread(const std::vector<BlockSet>& own, std::vector<BlockSet>& seeds) {
  // A site that may yet be reached gets a register of its own, to which the loop adds.
  Cells<1> growing;
  for (int site = 0; site < graph_.size(); ++site) {
    if (seeds[site] == own[site]) continue;
    growing.insert(site);
    seeds[site] = gate(seeds[site], all());
  }
  circuit_.stages.push_back({circuit_.gates.size(), /*is_loop=*/false});
  for (const int site : growing) {
    for (const int other : graph_.neighbours(site)) {
      if (seeds[other] != none())
        circuit_.gates.push_back({seeds[site].wire / 2, seeds[other].wire, own[site].wire});
    }
  }
  circuit_.stages.push_back({circuit_.gates.size(), /*is_loop=*/true});
}

}  // namespace posdb::dense
