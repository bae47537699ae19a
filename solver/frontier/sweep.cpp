#include "solver/frontier/sweep.h"

#include <algorithm>
#include <cmath>

#include "solver/frontier/forecast.h"
#include "solver/frontier/read_ahead.h"
#include "solver/runtime/parallel.h"

namespace posdb::frontier {

Sweep::Sweep(const LineRules& rules, const Kernel& kernel, Callbacks callbacks,
             MemoryBudget& budget, JobControl& control, Communicator* communicator)
    : rules_(rules),
      kernel_(kernel),
      callbacks_(std::move(callbacks)),
      budget_(budget),
      control_(control),
      quota_(tier_quota(rules, budget,
                        communicator == nullptr ? 0 : Partition::reserve(thread_count()))),
      progress_{.searched_cells = rules.searched_cells,
                .counts = std::vector<ClassCounts>(rules.cells + 1)},
      share_before_{0} {
  if (communicator != nullptr) followers_.emplace(*communicator, rules, kernel, budget);
  for (int stones = rules.cells; stones >= 0; --stones)
    share_before_.push_back(share_before_.back() + typical_work(rules, stones));
  for (double& share : share_before_) share /= share_before_.back();
}

/// Small enough that a query decodes little; but large tables have larger chunks, so that the
/// index stays quick to open. It depends on the game and the cut alone.
std::size_t Sweep::blocks_in_chunk(int stones) const {
  constexpr int kMostBlocksLog = 9;
  const std::uint64_t orbits =
      rules_.orbits_up_to(rules_.keeps(stones) ? rules_.most_kept() : rules_.cells);
  const int points_log = std::max(20, static_cast<int>(std::bit_width(orbits)) - 15);
  return std::size_t{1} << std::clamp(points_log - stones, 0,
                                      std::max(kMostBlocksLog, points_log - 14));
}

/// Whether they are kept or not.
std::size_t Sweep::chunks_before(int stones) const {
  std::size_t chunks = 0;
  for (int tier = rules_.cells; tier > stones; --tier)
    chunks += (std::llround(rules_.blocks[tier]) - 1) / blocks_in_chunk(tier) + 1;
  return chunks;
}

std::size_t Sweep::chunks_done(int stones) const {
  const std::size_t first = chunks_before(stones);
  return std::clamp<std::size_t>(progress_.chunks(), first, chunks_before(stones - 1)) - first;
}

/// For all threads. It comes out of the quota of the tier in hand.
std::size_t Sweep::room_to_read_ahead() const {
  return above_ && above_->has_spilled() && !followers_ ? quota_ / 4 : 0;
}

std::unique_ptr<SolvedTier> Sweep::new_tier(int stones) {
  if (followers_) followers_->open(stones, blocks_in_chunk(stones));
  return std::make_unique<SolvedTier>(
      TierIndex(rules_.group, rules_.cells, stones, budget_), blocks_in_chunk(stones),
      quota_ - room_to_read_ahead(), [this, stones] { return callbacks_.spill(stones); }, budget_);
}

void Sweep::load(SolvedTier& tier, const std::function<Bytes(std::size_t)>& piece) {
  const std::size_t count = chunks_done(tier.index().stones());
  const auto unless_stopped = [&](std::size_t chunk) {
    control_.check();
    return piece(chunk);
  };
  if (followers_) return followers_->scatter(tier, count, unless_stopped);
  parallel_each(count, [&](std::size_t chunk) { tier.add_piece(chunk, unless_stopped(chunk)); });
}

void Sweep::load_from_table(SolvedTier& tier) {
  const std::size_t first = chunks_before(tier.index().stones()) - progress_.unkept_chunks;
  load(tier, [&](std::size_t chunk) {
    const Blocks blocks(callbacks_.read(first + chunk));
    require(std::ranges::equal(blocks.occupied(), tier.blocks_of(chunk)));
    SolvedTier::Batch batch;
    for (std::size_t block = 0; block < blocks.occupied().size(); ++block)
      batch.add(blocks.frontiers(block));
    return batch.pack();
  });
}

void Sweep::load_from_spill(SolvedTier& tier, std::span<const FrontierProgress::SavedTier> saved) {
  const int stones = tier.index().stones();
  if (chunks_done(stones) == 0) return;
  const auto found = std::ranges::find(saved, stones, &FrontierProgress::SavedTier::stones);
  require(found != saved.end() && found->pieces.size() == chunks_done(stones));
  try {
    tier.reopen(found->pieces);
    load(tier, [&](std::size_t chunk) { return tier.saved_piece(chunk); });
  } catch (const Malformed&) {
    throw DamagedSpill{stones};
  }
}

void Sweep::resume(FrontierProgress from) {
  const auto saved = std::exchange(from.saved_tiers, {});
  progress_ = std::move(from);
  progress_.counts.resize(rules_.cells + 1);
  const std::size_t unkept = chunks_before(rules_.most_kept());
  require(progress_.unkept_chunks == std::min<std::size_t>(progress_.chunks(), unkept) &&
          progress_.chunks() <= chunks_before(-1));
  const auto reload = [&](int stones) {
    auto tier = new_tier(stones);
    rules_.keeps(stones) ? load_from_table(*tier) : load_from_spill(*tier, saved);
    return tier;
  };
  int stones = rules_.cells;
  while (stones > 0 && chunks_before(stones - 1) <= progress_.chunks()) --stones;
  if (stones < rules_.cells) above_ = reload(stones + 1);
  in_hand_ = reload(stones);
}

std::function<FrontierProgress()> Sweep::snapshot() {
  std::vector<std::pair<SolvedTier*, std::size_t>> needed;
  const bool is_whole = in_hand_ && chunks_done(in_hand_->index().stones()) == in_hand_->chunks();
  for (SolvedTier* const tier : {is_whole ? nullptr : above_.get(), in_hand_.get()}) {
    if (tier == nullptr || rules_.keeps(tier->index().stones())) continue;
    if (const std::size_t done = chunks_done(tier->index().stones()); done > 0)
      needed.emplace_back(tier, done);
  }
  for (const auto& [tier, done] : needed) {
    if (followers_) followers_->gather(*tier, done);
  }
  return [progress = progress_, needed] {
    FrontierProgress saved = progress;
    for (const auto& [tier, done] : needed)
      saved.saved_tiers.push_back({tier->index().stones(), tier->save(done)});
    return saved;
  };
}

/// Any thread may call it. What it returns is to be called in the chunks' order.
std::function<void()> Sweep::finish(const SolvedTier& tier, std::size_t chunk,
                                    const SolvedChunk& solved) {
  const int stones = tier.index().stones();
  const bool is_kept = rules_.keeps(stones);
  return [this, &tier, chunk, is_kept, number = rules_.cells - stones, counts = solved.counts,
          packed = is_kept ? callbacks_.prepare(
                                 chunks_before(stones) - chunks_before(rules_.most_kept()) + chunk,
                                 solved.content)
                           : PackedChunk{}] {
    std::ranges::transform(progress_.counts[number], counts, progress_.counts[number].begin(),
                           std::plus{});
    if (is_kept) {
      progress_.first_blocks.push_back(tier.blocks_of(chunk)[0]);
      callbacks_.store(packed);
    } else {
      ++progress_.unkept_chunks;
    }
    control_.report(std::lerp(share_before_[number], share_before_[number + 1],
                              static_cast<double>(chunk + 1) / static_cast<double>(tier.chunks())));
  };
}

void Sweep::solve_alone(SolvedTier& tier) {
  struct Tools {
    BlockSolver solver;
    OpenChunk open;
    ReadAhead ahead;
  };
  const int stones = tier.index().stones();
  const std::size_t done = chunks_done(stones);
  std::vector<std::unique_ptr<Tools>> tools_of(thread_count());
  parallel_in_order(tier.chunks() - done, [&](std::size_t task) -> std::function<void()> {
    const std::size_t chunk = done + task;
    auto& tools = tools_of[thread_index()];
    if (!tools)
      tools = std::make_unique<Tools>(Tools{{rules_, kernel_, stones, budget_},
                                            OpenChunk(rules_.keeps(stones)),
                                            {kernel_, room_to_read_ahead() / thread_count()}});
    auto& [solver, open, ahead] = *tools;
    const bool reads_ahead = above_ && above_->has_spilled();
    for (auto blocks = tier.blocks_of(chunk); !blocks.empty();) {
      const std::size_t count = reads_ahead ? ahead.read(solver, blocks, *above_) : blocks.size();
      for (std::size_t i = 0; i < count; ++i) {
        control_.check();
        open.solve(solver, blocks[i], above_.get(), ahead.children(i));
      }
      blocks = blocks.subspan(count);
    }
    return [this, record = finish(tier, chunk, open.close(tier, chunk))] {
      record();
      callbacks_.advanced();
    };
  });
}

/// It stops, and is saved, only between rounds.
void Sweep::solve_on_ranks(SolvedTier& tier) {
  const int stones = tier.index().stones();
  for (std::size_t done = 0; (done = chunks_done(stones)) < tier.chunks(); callbacks_.advanced()) {
    control_.check();
    const std::vector<SolvedChunk> round = followers_->solve(tier, above_.get(), done, control_);
    parallel_in_order(round.size(),
                      [&](std::size_t i) { return finish(tier, done + i, round[i]); });
  }
  callbacks_.traffic(stones, followers_->take_traffic());
}

void Sweep::run() {
  for (int stones = in_hand_ ? in_hand_->index().stones() : rules_.cells; stones >= 0; --stones) {
    if (!in_hand_) in_hand_ = new_tier(stones);
    followers_ ? solve_on_ranks(*in_hand_) : solve_alone(*in_hand_);
    if (above_) callbacks_.retire(*above_);
    above_ = std::move(in_hand_);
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
