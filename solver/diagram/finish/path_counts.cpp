#include "solver/diagram/finish/path_counts.h"

#include <algorithm>

#include "solver/runtime/parallel.h"

namespace posdb::diagram {
namespace {

/// The classes that a diagram has, numbered from 0.
struct Classes {
  explicit Classes(const std::vector<Entry>& leaves) {
    for (const Entry& leaf : leaves) {
      for (const Outcome outcome : {leaf.outcome, mirrored(leaf.outcome)}) {
        if (number(outcome) == present.size()) present.push_back(outcome);
      }
    }
    for (const Outcome outcome : present) mirror.push_back(number(mirrored(outcome)));
  }
  std::size_t number(Outcome outcome) const {
    return std::ranges::find(present, outcome) - present.begin();
  }

  std::vector<Outcome> present;
  std::vector<std::size_t> mirror;
};

/// For each node of a level, how many ways of filling the sites below give each class and each
/// stone count. The numbers are base 2^32, in as few limbs as the level needs:
///
///     digits[node][class][limb][stones]
struct LevelCounts {
  LevelCounts(MemoryBudget& budget, std::size_t nodes, std::size_t classes, std::size_t limb_count,
              std::size_t tier_count)
      : limbs(limb_count),
        tiers(tier_count),
        per_node(classes * limbs * tiers),
        digits(budget, nodes * per_node) {}

  std::size_t row(std::size_t outcome, std::size_t limb) const {
    return (outcome * limbs + limb) * tiers;
  }

  std::size_t limbs;
  std::size_t tiers;
  std::size_t per_node;
  Buffer<std::uint32_t> digits;
};

/// Adds up one node's children in 64 bits a limb, and carries once at the end.
void count_node(std::span<const Edge> edges, SiteKind kind, const Classes& classes,
                const LevelCounts& below, const LevelCounts& here, std::span<std::uint64_t> sums,
                std::uint32_t* out) {
  std::ranges::fill(sums, 0);
  for (std::size_t state = 0; state < edges.size(); ++state) {
    const std::uint32_t* const child = &below.digits[target(edges[state]) * below.per_node];
    const int stones = stones_in(kind, static_cast<State>(state));
    for (std::size_t outcome = 0; outcome < classes.present.size(); ++outcome) {
      const std::size_t seen_as = is_mirrored(edges[state]) ? classes.mirror[outcome] : outcome;
      for (std::size_t limb = 0; limb < below.limbs; ++limb) {
        const std::uint32_t* const from = child + below.row(outcome, limb);
        std::uint64_t* const to = &sums[here.row(seen_as, limb) + stones];
        for (std::size_t tier = 0, tiers = below.tiers; tier < tiers; ++tier)
          to[tier] += from[tier];
      }
    }
  }
  // A class's last limb has no carry, so none passes from one class into the next.
  if (here.limbs > 1) {
    for (std::size_t i = here.tiers; i < sums.size(); ++i) sums[i] += sums[i - here.tiers] >> 32;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) out[i] = static_cast<std::uint32_t>(sums[i]);
}

void count_level(std::span<const Edge> edges, std::size_t states, SiteKind kind,
                 const Classes& classes, const LevelCounts& below, const LevelCounts& here) {
  constexpr std::size_t kGrain = 1 << 16;
  constexpr std::size_t kDigitsInLine = 16;
  constexpr std::size_t kNodesAhead = 4;
  const std::size_t fetched = std::min(below.per_node, 4 * kDigitsInLine);
  parallel_ranges(edges.size() / states, kGrain / (states * here.per_node) + 1,
                  [&](std::size_t begin, std::size_t end) {
                    std::vector<std::uint64_t> sums(here.per_node);
                    for (std::size_t node = begin; node < end; ++node) {
                      for (const Edge edge :
                           edges.subspan(std::min(node + kNodesAhead, end - 1) * states, states)) {
                        for (std::size_t i = 0; i < fetched; i += kDigitsInLine)
                          prefetch(&below.digits[target(edge) * below.per_node + i]);
                      }
                      count_node(edges.subspan(node * states, states), kind, classes, below, here,
                                 sums, &here.digits[node * here.per_node]);
                    }
                  });
}

}  // namespace

Census take_census(const FlatDiagram& diagram, const Game& game, const Position& root,
                   MemoryBudget& budget, const JobControl& control) {
  const SiteOrder& order = diagram.order;
  const Classes classes(diagram.leaves);
  LevelCounts counts(budget, diagram.leaves.size(), classes.present.size(), 1, 1);
  for (std::size_t leaf = 0; leaf < diagram.leaves.size(); ++leaf) {
    counts.digits[leaf * counts.per_node + classes.number(diagram.leaves[leaf].outcome)] = 1;
  }
  Count arrangements = 1;
  for (std::size_t level = order.sites.size(); level-- > 0;) {
    control.check();
    const std::size_t states = order.states[level];
    arrangements *= states;
    LevelCounts above(budget, diagram.nodes(level), classes.present.size(),
                      msb(arrangements) / 32 + 1,
                      counts.tiers + stones_in(order.kind, static_cast<State>(states - 1)));
    count_level(diagram.edges[level].span(), states, order.kind, classes, counts, above);
    counts = std::move(above);
  }

  const int fixed_stones = order.kind == SiteKind::Heap ? 0 : game.encoder().stones(root);
  Census census{std::vector<Census::Tier>(game.encoder().max_stones() + 1)};
  for (std::size_t tier = 0; tier < counts.tiers; ++tier) {
    for (const Outcome outcome : classes.present) {
      std::vector<std::uint32_t> limbs(counts.limbs);
      for (std::size_t limb = 0; limb < limbs.size(); ++limb)
        limbs[limb] = counts.digits[counts.row(classes.number(outcome), limb) + tier];
      import_bits(census.tiers[fixed_stones + tier][index(outcome)], limbs.begin(), limbs.end(), 32,
                  /*msv_first=*/false);
    }
  }
  return census;
}

}  // namespace posdb::diagram
