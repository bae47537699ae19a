#include "solver/plain/plain_solver.h"

#include <atomic>
#include <numeric>

#include "generator/game/measures.h"
#include "posdb/error.h"
#include "solver/runtime/parallel.h"

namespace posdb {

PlainSolver::PlainSolver(const Game& game, bool with_depth) : game_(game) {
  const Encoder& encoder = game.encoder();
  for (int site = 0; site < game.sites(); ++site) {
    strides_.push_back(strides_.back() * encoder.states(site));
    if (strides_.back() > std::size_t{1} << 32)
      throw InputError(game.spec().name + " is too large for the plain solver");
  }
  outcomes_.assign(strides_.back(), Outcome::Illegal);
  if (with_depth) depths_.resize(outcomes_.size());

  // Moves add stones to a board but take them from heaps; either way, the end of play comes first.
  const int most = encoder.max_stones();
  census_.tiers.resize(most + 1);
  for (int i = 0; i <= most; ++i) solve_tier(only_places(game.rules()) ? most - i : i);
}

std::size_t PlainSolver::place(const Position& position) const {
  return std::inner_product(position.begin(), position.end(), strides_.begin(), std::size_t{0});
}

void PlainSolver::solve_tier(int stones) {
  constexpr std::size_t kGrain = 1024;
  std::array<std::atomic<std::uint64_t>, kOutcomeCount> totals{};
  parallel_ranges(
      game_.encoder().tier_size(stones), kGrain, [&](std::size_t begin, std::size_t end) {
        std::array<std::uint64_t, kOutcomeCount> counts{};
        game_.encoder().enumerate(stones, begin, end, [&](const Position& position) {
          const Outcome outcome = outcome_from_options(*this, position);
          outcomes_[place(position)] = outcome;
          ++counts[index(outcome)];
          if (depths_.empty()) return;
          for (const Side side : kSides)
            depths_[place(position)][index(side)] = depth_from_options(*this, position, side);
        });
        for (std::size_t i = 0; i < kOutcomeCount; ++i) totals[i] += counts[i];
      });
  for (std::size_t i = 0; i < kOutcomeCount; ++i) census_.tiers[stones][i] = totals[i].load();
}

}  // namespace posdb
