#include "solver/frontier/sweep.h"

#include <algorithm>
#include <cmath>

#include "solver/frontier/forecast.h"
#include "solver/runtime/parallel.h"

namespace posdb::frontier {

Sweep::Sweep(const LineRules& rules, const Kernel& kernel, Storage storage, MemoryBudget& budget,
             JobControl& control)
    : rules_(rules),
      kernel_(kernel),
      storage_(std::move(storage)),
      budget_(budget),
      control_(control),
      quota_(budget.room() / 2 -
             std::min(budget.room(), static_cast<std::size_t>(working_memory(rules))) / 2),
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

std::size_t Sweep::chunks_in_tier(int stones) const {
  return (std::llround(rules_.blocks[stones]) - 1) / blocks_in_chunk(stones) + 1;
}

std::size_t Sweep::chunks_before(int stones) const {
  return stones == rules_.cells ? 0 : chunks_before(stones + 1) + chunks_in_tier(stones + 1);
}

/// A tier, with as much of it as is solved.
std::unique_ptr<SolvedTier> Sweep::load(int stones) const {
  auto tier = std::make_unique<SolvedTier>(
      TierIndex(rules_.group, rules_.cells, stones, budget_), quota_,
      [this, stones] { return storage_.spill(stones); }, budget_);
  const std::size_t first = chunks_before(stones);
  const std::size_t per_chunk = blocks_in_chunk(stones);
  const std::span<const Mask> all = tier->index().blocks();
  parallel_each(std::min(chunks_in_tier(stones), progress_.first_blocks.size() - first),
                [&](std::size_t i) {
                  control_.check();
                  const Blocks blocks(storage_.read(first + i));
                  require(std::ranges::equal(
                      blocks.occupied(),
                      all.subspan(i * per_chunk, std::min(per_chunk, all.size() - i * per_chunk))));
                  SolvedTier::Batch batch;
                  for (std::size_t block = 0; block < blocks.occupied().size(); ++block)
                    batch.add(blocks.frontiers(block));
                  tier->add(i * per_chunk, batch);
                });
  return tier;
}

void Sweep::solve(SolvedTier& tier, const SolvedTier* above) {
  struct Tools {
    BlockSolver solver;
    BlockWriter writer;
    SolvedTier::Batch batch;
  };
  const int stones = tier.index().stones();
  const std::size_t number = rules_.cells - stones;
  const std::span<const Mask> blocks = tier.index().blocks();
  const std::size_t per_chunk = blocks_in_chunk(stones);
  const std::size_t first = chunks_before(stones);
  const std::size_t count = chunks_in_tier(stones);
  const std::size_t done = progress_.first_blocks.size() - first;
  std::vector<std::unique_ptr<Tools>> tools_of(thread_count());
  parallel_in_order(count - done, [&](std::size_t task) -> std::function<void()> {
    const std::size_t i = done + task;
    auto& tools = tools_of[thread_index()];
    if (!tools) tools = std::make_unique<Tools>(Tools{{rules_, kernel_, stones, budget_}});
    ClassCounts counts{};
    for (const Mask block :
         blocks.subspan(i * per_chunk, std::min(per_chunk, blocks.size() - i * per_chunk))) {
      control_.check();
      const Frontiers frontiers = tools->solver.solve(block, above, counts);
      tools->writer.add(block, frontiers);
      tools->batch.add(frontiers);
    }
    tier.add(i * per_chunk, tools->batch);
    return [&, i, counts, chunk = storage_.prepare(first + i, tools->writer.finish())] {
      progress_.first_blocks.push_back(blocks[i * per_chunk]);
      std::ranges::transform(progress_.counts[number], counts, progress_.counts[number].begin(),
                             std::plus{});
      storage_.store(chunk);
      control_.report(std::lerp(share_before_[number], share_before_[number + 1],
                                static_cast<double>(i + 1) / static_cast<double>(count)));
    };
  });
}

void Sweep::run(FrontierProgress from) {
  progress_ = std::move(from);
  progress_.counts.resize(rules_.cells + 1);
  require(progress_.first_blocks.size() <= chunks_before(-1));
  int stones = rules_.cells;
  while (stones > 0 && chunks_before(stones - 1) <= progress_.first_blocks.size()) --stones;
  for (auto above = stones == rules_.cells ? nullptr : load(stones + 1); stones >= 0; --stones) {
    std::unique_ptr<SolvedTier> tier = load(stones);
    solve(*tier, above.get());
    above = std::move(tier);
  }
}

Census Sweep::census() const {
  Census census{std::vector<Census::Tier>(progress_.counts.size())};
  for (std::size_t tier = 0; tier < census.tiers.size(); ++tier) {
    std::ranges::copy(progress_.counts[rules_.cells - tier], census.tiers[tier].begin());
  }
  return census;
}

}  // namespace posdb::frontier
