#include "solver/diagram/solve/retrograde.h"

#include <bit>
#include <cstring>

#include "solver/diagram/store/distinct.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

namespace {

/// Wide spans cost a look-up for each filling, so they narrow as subgames multiply, and end half
/// way down.
std::vector<Span> wide_spans(const Levels& levels, const std::map<std::size_t, Span>& narrow) {
  constexpr std::array<std::size_t, 4> kMostFillings = {59'049, 729, 81, 81};
  constexpr std::size_t kMostFirstSites = 12;  // A filling also costs a look-up for each move.
  std::vector<std::size_t> sites_before = {0};
  for (const Level& level : levels)
    sites_before.push_back(sites_before.back() + level.sites.size());
  std::vector<Span> wide;
  for (std::size_t first = 0; first < levels.size() && wide.size() < kMostFillings.size();
       first = wide.back().end()) {
    const std::size_t most_sites =
        first == 0 ? std::min(kMostFirstSites, sites_before.back() / 3) : sites_before.back() / 2;
    const std::size_t reach = Span::reach(levels, first, kMostFillings[wide.size()]);
    std::size_t end = first;
    while (end < reach && narrow.at(end).end() <= reach &&
           sites_before[narrow.at(end).end()] <= most_sites)
      end = narrow.at(end).end();
    if (end == first || (end == first + 1 && levels[first].is_ladder)) break;
    wide.emplace_back(levels, first, end);
  }
  return wide;
}

/// The fewest of so many subgames that a slice of a round may have. Each slice more is a chain of
/// small batches more, so a few threads take one each, and help one another as they finish.
std::size_t least_in_slice(std::size_t subgames) {
  const std::size_t threads = thread_count();
  const std::size_t most_slices_each = std::clamp<std::size_t>(threads / 4, 1, 32);
  return subgames / (most_slices_each * threads) + 1;
}

}  // namespace

Retrograde::Retrograde(Storage& storage, std::function<void(Worker&)> pause)
    : storage_(storage), pause_(std::move(pause)) {
  for (Span& span : narrow_spans(storage.forest().levels())) {
    memos_.try_emplace(span.first(), storage);
    narrow_.emplace(span.first(), std::move(span));
  }
  wide_ = wide_spans(storage.forest().levels(), narrow_);
}

Retrograde::Batch Retrograde::Batch::slice(std::size_t begin, std::size_t end) const {
  return {level, subgames.subspan(begin, end - begin),
          share * static_cast<double>(end - begin) / static_cast<double>(subgames.size())};
}

Scores Retrograde::solve(Worker& leader, Subgame whole) {
  solve(leader, {0, {&whole, 1}, 1});
  return whole;
}

void Retrograde::resume(std::vector<DiagramProgress::SavedStep> steps, double share_done) {
  require(steps.size() <= wide_.size() && share_done >= 0 && share_done <= 1);
  for (std::size_t depth = 0; depth < steps.size(); ++depth) {
    require(steps[depth].tiers_done <= wide_[depth].tiers().size());
    for (const std::uint64_t id : steps[depth].scores)
      require(storage_.forest().has(wide_[depth].end(), NodeId{id}));
  }
  steps_ = std::move(steps);
  resumed_at_ = share_done;
}

void Retrograde::count_done(double share) {
  if (share > 0) storage_.report(std::max(done_ += share, resumed_at_));
}

/// Passes on one of each subgame, counting a subgame and its mirror as one.
void Retrograde::solve(Worker& worker, const Batch& batch) {
  const std::span<Subgame> subgames = batch.subgames;
  if (batch.level == storage_.forest().levels().size()) {
    for (Subgame& subgame : subgames) subgame = settle(storage_.forest().scoring(), subgame);
    return count_done(batch.share);
  }
  Scratch::Frame frame(worker.scratch());
  const Forest& forest = storage_.forest();
  Distinct distinct(frame, subgames.size());
  const auto places = frame.take<std::uint32_t>(subgames.size());
  const auto unique = frame.take<Subgame>(subgames.size());
  for (std::size_t i = 0; i < subgames.size(); ++i) {
    const Subgame own = mirror_if(forest.turns(subgames[i]), subgames[i]);
    places[i] =
        distinct.number(scramble(bits(own.first) << 28 ^ bits(own.second)) >> 32, own, unique);
  }
  solve_distinct(worker, {batch.level, unique.first(distinct.count()), batch.share});
  for (std::size_t i = 0; i < subgames.size(); ++i)
    subgames[i] = mirror_if(forest.turns(subgames[i]), unique[places[i]]);
}

/// Answers from the memo, and fills it with the rest. Two threads that meet a subgame at the same
/// time both solve it, to the same result; and so no thread ever waits.
void Retrograde::solve_distinct(Worker& worker, const Batch& batch) {
  const std::span<Subgame> subgames = batch.subgames;
  Scratch::Frame frame(worker.scratch());
  const auto known = frame.take<Scores>(subgames.size());
  memos_.at(batch.level).recall(worker, subgames, known);
  const auto askers = frame.take<std::uint32_t>(subgames.size());
  const auto open = frame.take<Subgame>(subgames.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < subgames.size(); ++i) {
    askers[count] = static_cast<std::uint32_t>(i);
    open[count] = std::exchange(subgames[i], known[i]);
    count += static_cast<std::size_t>(known[i].first == NodeId::None);
  }
  if (count == 0) return count_done(batch.share);
  solve_new(worker, {batch.level, open.first(count), batch.share});
  for (std::size_t i = 0; i < count; ++i) subgames[askers[i]] = open[i];
}

void Retrograde::solve_new(Worker& worker, const Batch& batch) {
  constexpr std::size_t kEnoughToShare = 2048;
  constexpr std::size_t kLeastToHandOver = 4;
  constexpr std::size_t kMostParts = 8192;
  if (worker.leads() && batch.subgames.size() < kEnoughToShare) {
    const auto wide = std::ranges::find(wide_, batch.level, &Span::first);
    if (wide != wide_.end()) return lead(worker, wide - wide_.begin(), batch);
  }
  const Span& span = narrow_.at(batch.level);
  const std::size_t least =
      worker.leads() ? least_in_slice(batch.subgames.size()) : kLeastToHandOver;
  worker.share(batch.subgames.size(), least, kMostParts / span.fillings() + 1,
               [&](Worker& own, std::size_t begin, std::size_t end) {
                 solve_by_parts(own, span, batch.slice(begin, end));
               });
}

void Retrograde::solve_tier(Worker& worker, Step& step, const Span& span, const Span::Tier& tier,
                            double share) {
  worker.poll();
  Scratch::Frame frame(worker.scratch());
  const std::span<Subgame> parts = step.parts(frame, tier);
  solve(worker, {span.end(), parts, share});
  step.accept(tier, parts);
}

void Retrograde::solve_by_parts(Worker& worker, const Span& span, const Batch& batch) {
  constexpr double kLeastShare = 3e-6;
  const bool counts_tiers = batch.share > kLeastShare * static_cast<double>(span.tiers().size());
  Scratch::Frame frame(worker.scratch());
  Step step(worker, frame, span, batch.subgames);
  const std::vector<double> shares = counts_tiers ? step.shares() : std::vector<double>();
  for (std::size_t tier = 0; tier < span.tiers().size(); ++tier)
    solve_tier(worker, step, span, span.tiers()[tier],
               counts_tiers ? batch.share * shares[tier] : 0);
  finish(worker, step, batch);
  if (!counts_tiers) count_done(batch.share);
  if (batch.share > 0) pause_(worker);
}

/// The same with a wide span, whose tiers are too long to do again after a checkpoint.
void Retrograde::lead(Worker& leader, std::size_t depth, const Batch& batch) {
  const Span& span = wide_[depth];
  Scratch::Frame frame(leader.scratch());
  Step step(leader, frame, span, batch.subgames);
  const std::vector<double> shares = step.shares();
  const std::span<NodeId> scores = step.scores().ids();
  std::vector<std::uint64_t> subgames(2 * batch.subgames.size());
  std::memcpy(subgames.data(), batch.subgames.data(), batch.subgames.size_bytes());
  if (depth < steps_.size() && steps_[depth].subgames == subgames &&
      steps_[depth].scores.size() == scores.size()) {
    std::memcpy(scores.data(), steps_[depth].scores.data(), scores.size_bytes());
  } else {
    steps_.resize(depth);
    steps_.push_back({.subgames = std::move(subgames)});
  }
  for (std::size_t tier = 0; tier < span.tiers().size(); ++tier) {
    if (tier < steps_[depth].tiers_done) {
      count_done(batch.share * shares[tier]);
      continue;
    }
    solve_tier(leader, step, span, span.tiers()[tier], batch.share * shares[tier]);
    steps_[depth].tiers_done = tier + 1;
    steps_[depth].scores.resize(scores.size());
    std::memcpy(steps_[depth].scores.data(), scores.data(), scores.size_bytes());
    pause_(leader);
  }
  finish(leader, step, batch);
  steps_.resize(depth);
}

void Retrograde::finish(Worker& worker, Step& step, const Batch& batch) {
  Scratch::Frame frame(worker.scratch());
  const auto solved = frame.take<Scores>(batch.subgames.size());
  step.scores().join(worker, solved);
  memos_.at(batch.level).remember(worker, batch.subgames, solved);
  std::ranges::copy(solved, batch.subgames.begin());
}

}  // namespace posdb::diagram
