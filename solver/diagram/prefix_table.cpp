#include "solver/diagram/prefix_table.h"

#include <cmath>

#include "solver/diagram/first_met.h"
#include "solver/runtime/parallel.h"

namespace posdb::diagram {

std::size_t PrefixTable::best_depth(const Levels& levels) {
  constexpr std::size_t kMostPrefixes = 2'000'000;
  constexpr std::size_t kMostStates = 16;
  std::size_t depth = 0;
  for (std::size_t prefixes = 1; depth < levels.size() / 3; ++depth) {
    prefixes *= levels.states[depth];
    if (prefixes > kMostPrefixes || levels.states[depth] > kMostStates) break;
  }
  return depth;
}

PrefixTable::PrefixTable(Workshop& workshop, std::size_t depth, Pair root)
    : workshop_(workshop),
      levels_(workshop.levels()),
      depth_(depth),
      strides_{1},
      jobs_(workshop.budget(), 1) {
  jobs_[0] = root;
  std::vector<std::uint16_t> moves_left = {0};
  for (std::size_t level = 0; level < depth; ++level) {
    const std::size_t stride = strides_.back();
    strides_.push_back(stride * levels_.states[level]);
    jobs_.resize(strides_.back());
    moves_left.resize(strides_.back());
    for (std::size_t state = levels_.states[level]; state-- > 0;) {
      const std::size_t moves =
          levels_.kind == SiteKind::Heap ? state : static_cast<std::size_t>(state == kEmpty);
      for (std::size_t prefix = 0; prefix < stride; ++prefix) {
        jobs_[state * stride + prefix] = workshop.forest().child(jobs_[prefix], state);
        moves_left[state * stride + prefix] =
            static_cast<std::uint16_t>(moves_left[prefix] + moves);
      }
    }
  }
  // A job that is at its extremes already, such as an illegal colouring, is solved.
  const Pair settled{constant(workshop.forest().top()), constant(-workshop.forest().top())};
  tiers_.resize(std::ranges::max(moves_left) + 1);
  for (Prefix prefix = 0; prefix < jobs_.size(); ++prefix) {
    if (jobs_[prefix] != settled) tiers_[moves_left[prefix]].push_back(prefix);
  }
}

/// Offers each prefix of a tier its move on one site; in a heap, the one that takes `distance`.
void PrefixTable::offer_moves(std::span<const Prefix> tier, std::size_t level,
                              std::size_t distance) {
  const std::size_t stride = strides_[level];
  const bool heap = levels_.kind == SiteKind::Heap;
  std::vector<Prefix> movers;
  for (const Prefix prefix : tier) {
    const std::size_t from = state(prefix, level);
    if (heap ? from >= distance : from == kEmpty) movers.push_back(prefix);
  }
  const Buffer<Pair> operands(workshop_.budget(), 2 * movers.size());
  for (std::size_t i = 0; i < movers.size(); ++i) {
    const Prefix prefix = movers[i];
    const std::size_t left = heap ? prefix - distance * stride : prefix + kLeft * stride;
    const std::size_t right = levels_.kind == SiteKind::Cell ? prefix + kRight * stride : left;
    operands[2 * i] = {jobs_[prefix].first, jobs_[left].second};
    operands[2 * i + 1] = {mirror(jobs_[prefix].second), mirror(jobs_[right].first)};
  }
  const Numbering maxima = number_as_first_met(operands.span(), Mirrors::Apart, workshop_.budget());
  workshop_.maximise(maxima.distinct.span());
  for (std::size_t i = 0; i < movers.size(); ++i) {
    jobs_[movers[i]] = {maxima[2 * i].first, mirror(maxima[2 * i + 1].first)};
  }
}

void PrefixTable::solve_jobs(std::span<const Prefix> tier) {
  const Buffer<Pair> jobs(workshop_.budget(), tier.size());
  for (std::size_t i = 0; i < tier.size(); ++i) jobs[i] = jobs_[tier[i]];
  const Numbering solved = number_as_first_met(jobs.span(), Mirrors::Merged, workshop_.budget());
  workshop_.rewrite(solved.distinct.span(), [&](Workshop::Worker& worker, std::span<Pair> slice) {
    worker.retrograde.solve(depth_, slice);
  });
  for (std::size_t i = 0; i < tier.size(); ++i) jobs_[tier[i]] = solved[i];
}

/// Joins the prefixes' solutions, a site at a time from the last.
Pair PrefixTable::gather() {
  constexpr std::size_t kSlice = 1024;
  for (std::size_t level = depth_; level-- > 0;) {
    const std::size_t stride = strides_[level];
    const std::size_t states = levels_.states[level];
    workshop_.run((stride + kSlice - 1) / kSlice, [&](Workshop::Worker& worker, std::size_t slice) {
      const auto joined =
          jobs_.span().subspan(slice * kSlice, std::min(kSlice, stride - slice * kSlice));
      Scratch::Frame frame(worker.operations.scratch());
      const auto parts = frame.take<Pair>(states * joined.size());
      for (std::size_t state = 0; state < states; ++state) {
        std::copy_n(joined.data() + state * stride, joined.size(), &parts[state * joined.size()]);
      }
      worker.operations.join(parts, states, joined);
    });
  }
  return jobs_[0];
}

Pair PrefixTable::solve() {
  // Measured on Hex and Col: a tier takes about as long as the square root of its size.
  const auto weight = [](const std::vector<Prefix>& tier) {
    return std::sqrt(static_cast<double>(tier.size()));
  };
  double total = 0;
  for (const std::vector<Prefix>& tier : tiers_) total += weight(tier);
  double done = 0;
  for (const std::vector<Prefix>& tier : tiers_) {
    for (std::size_t level = 0; level < depth_; ++level) {
      const std::size_t moves = levels_.kind == SiteKind::Heap ? levels_.states[level] - 1 : 1;
      for (std::size_t distance = 1; distance <= moves; ++distance)
        offer_moves(tier, level, distance);
    }
    if (depth_ > 0) workshop_.control().report((done + weight(tier) / 2) / total);
    solve_jobs(tier);
    done += weight(tier);
    workshop_.control().report(done / total);
  }
  return gather();
}

}  // namespace posdb::diagram
