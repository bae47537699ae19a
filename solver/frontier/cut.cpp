#include "solver/frontier/cut.h"

#include <algorithm>
#include <bit>

#include "generator/sampling/random.h"
#include "generator/search/endgame.h"

namespace posdb::frontier {
namespace {

constexpr std::uint64_t kCutSamples = 256;

/// The nodes that a whole sample may take. The larger a table, the more a stored result costs, in
/// disk and in decoding; so this grows as the fourth root of the orbits. For one position it comes
/// to 4 nodes on a 4x4 board and 72 on 5x5, and never to more than 200, or about 25 µs.
std::uint64_t node_allowance(const LineRules& rules) {
  const int orbit_bits = std::bit_width(rules.orbits_up_to(rules.cells));
  return std::min(std::uint64_t{36} << orbit_bits / 4, 200 * kCutSamples);
}

/// Tries unfinished boards with even stones, which are the hardest.
bool is_quick_to_search(const LineRules& rules, int empty, std::uint64_t allowance) {
  constexpr std::uint64_t kMostDraws = 8 * kCutSamples;
  Random random(empty);
  std::uint64_t nodes = 0;
  std::uint64_t samples = 0;
  for (std::uint64_t draw = 0; draw < kMostDraws && samples < kCutSamples; ++draw) {
    const std::vector<int> order = random_order(rules.cells, random);
    std::array<Mask, 2> stones{};
    for (int i = 0; i < rules.cells - empty; ++i) stones[i % 2] |= Mask{1} << order[i];
    const auto is_held = [&](Mask line) {
      return (line & ~stones[0]) == 0 || (line & ~stones[1]) == 0;
    };
    if (std::ranges::any_of(rules.lines, is_held)) continue;
    EndgameSearch search(rules.lines, rules.cells, rules.misere);
    search.outcome(stones[0], stones[1]);
    nodes += search.nodes();
    ++samples;
    if (nodes > allowance) return false;
  }
  return nodes * kCutSamples <= allowance * samples;
}

}  // namespace

int cells_to_search(const LineRules& rules) {
  constexpr std::uint64_t kFewestNodes = 2;  // One for each side.
  const std::uint64_t allowance = node_allowance(rules);
  if (allowance < kFewestNodes * kCutSamples) return 0;
  int empty = 0;
  while (empty + 1 < rules.cells && is_quick_to_search(rules, empty + 1, allowance)) ++empty;
  // To save less than a tenth is not worth the searches.
  const std::uint64_t kept = rules.orbits_up_to(most_stored_stones(rules.cells, empty));
  return 10 * kept <= 9 * rules.orbits_up_to(rules.cells) ? empty : 0;
}

}  // namespace posdb::frontier
