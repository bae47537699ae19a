#include "solver/frontier/sweep.h"

#include <algorithm>
#include <cmath>

#include "solver/frontier/forecast.h"
#include "solver/runtime/parallel.h"

namespace posdb::frontier {

Sweep::Sweep(const LineRules& rules, const Kernel& kernel, Chunks chunks, MemoryBudget& budget,
             JobControl& control)
    : rules_(rules),
      kernel_(kernel),
      chunks_(std::move(chunks)),
      budget_(budget),
      control_(control),
      share_before_{0} {
  for (int stones = rules.cells; stones >= 0; --stones)
    share_before_.push_back(share_before_.back() + typical_work(rules, stones));
  for (double& share : share_before_) share /= share_before_.back();
}

/// Small enough that a query decodes little; but large tables have larger chunks, so that the
/// index stays quick to open. It depends on the game alone.
std::size_t Sweep::blocks_in_chunk(int stones) const {
  constexpr int kMostBlocksLog = 9;
  std::uint64_t points = 1;
  for (int cell = 0; cell < rules_.cells; ++cell) points *= 3;
  const int points_log =
      std::max(20, static_cast<int>(std::bit_width(points / rules_.group.members().size())) - 15);
  return std::size_t{1} << std::clamp(points_log - stones, 0,
                                      std::max(kMostBlocksLog, points_log - 14));
}

std::unique_ptr<SolvedTier> Sweep::load(TierIndex index) const {
  const std::size_t count = (index.blocks().size() - 1) / blocks_in_chunk(index.stones()) + 1;
  const std::size_t first = state_.first_blocks.size() - count;
  auto tier = std::make_unique<SolvedTier>(std::move(index), budget_);
  parallel_each(count, [&](std::size_t i) {
    control_.check();
    tier->add(Blocks(chunks_.read(first + i)));
  });
  return tier;
}

void Sweep::solve_next_tier() {
  const int stones = next_tier();
  const std::unique_ptr<SolvedTier> above = last_index_ ? load(std::move(*last_index_)) : nullptr;
  TierIndex index(rules_.group, rules_.cells, stones, budget_);
  const std::span<const Mask> blocks = index.blocks();
  const std::size_t per_chunk = blocks_in_chunk(stones);
  const std::size_t count = (blocks.size() - 1) / per_chunk + 1;
  const std::size_t first = state_.first_blocks.size();

  ClassCounts totals{};
  std::vector<std::unique_ptr<BlockSolver>> solvers(thread_count());
  parallel_in_order(count, [&](std::size_t i) -> std::function<void()> {
    auto& solver = solvers[thread_index()];
    if (!solver) solver = std::make_unique<BlockSolver>(rules_, kernel_, stones, budget_);
    Bytes content;
    ClassCounts counts{};
    Mask previous = 0;
    for (const Mask block :
         blocks.subspan(i * per_chunk, std::min(per_chunk, blocks.size() - i * per_chunk))) {
      control_.check();
      Blocks::encode(content, std::exchange(previous, block), block,
                     solver->solve(block, above.get(), counts));
    }
    return [&, i, counts, chunk = chunks_.prepare(first + i, content)] {
      chunks_.store(chunk);
      state_.first_blocks.push_back(blocks[i * per_chunk]);
      std::ranges::transform(totals, counts, totals.begin(), std::plus{});
      const std::size_t tier = state_.counts.size();
      control_.report(std::lerp(share_before_[tier], share_before_[tier + 1],
                                static_cast<double>(i + 1) / static_cast<double>(count)));
    };
  });
  state_.counts.push_back(totals);
  last_index_ = std::make_unique<TierIndex>(std::move(index));
}

Census Sweep::census() const {
  Census census{std::vector<Census::Tier>(state_.counts.size())};
  for (std::size_t tier = 0; tier < census.tiers.size(); ++tier) {
    std::ranges::copy(state_.counts[rules_.cells - tier], census.tiers[tier].begin());
  }
  return census;
}

}  // namespace posdb::frontier
