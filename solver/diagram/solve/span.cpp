#include "solver/diagram/solve/span.h"

#include <cmath>

namespace posdb::diagram {

Span::Span(const Levels& levels, std::size_t first, std::size_t end)
    : first_(first),
      end_(end),
      is_ladder_(end == first + 1 && levels[first].kind == SiteKind::Heap) {
  std::vector<std::size_t> states(end - first);
  for (Filling filling = 0, digit = 0; digit < states.size(); ++filling) {
    std::size_t tier = 0;
    Filling stride = 1;
    for (std::size_t i = 0; i < states.size(); stride *= levels[first + i++].states) {
      const Level& level = levels[first + i];
      const std::size_t moves = level.moves(states[i]);
      const auto with = [&](std::size_t state) {
        return static_cast<Filling>(filling + (state - states[i]) * stride);
      };
      for (std::size_t move = 0; move < (is_ladder_ ? std::min<std::size_t>(moves, 1) : moves);
           ++move) {
        const auto [left, right] = level.step(states[i], move);
        moves_.push_back({with(left), with(right)});
      }
      tier += moves;
    }
    starts_.push_back(static_cast<std::uint32_t>(moves_.size()));
    tiers_.resize(std::max(tiers_.size(), tier + 1));
    tiers_[tier].fillings.push_back(filling);
    for (digit = 0; digit < states.size() && ++states[digit] == levels[first + digit].states;
         ++digit)
      states[digit] = 0;
  }
  // Measured on Hex and Col: a tier takes about as long as the square root of its size.
  double work = 0;
  for (Tier& tier : tiers_) work += tier.share = std::sqrt(tier.fillings.size());
  for (Tier& tier : tiers_) tier.share /= work;
}

std::size_t Span::reach(const Levels& levels, std::size_t first, std::size_t most_fillings) {
  std::size_t end = first;
  constexpr std::size_t kMostStates = 16;  // Of a heap that is not a ladder.
  for (std::size_t fillings = 1; end < levels.size() && levels[end].states <= kMostStates; ++end) {
    fillings *= levels[end].states;
    if (fillings > most_fillings) break;
  }
  return std::max(end, first + 1);
}

std::vector<Span> narrow_spans(const Levels& levels) {
  std::vector<Span> spans;
  for (std::size_t first = 0; first < levels.size(); first = spans.back().end())
    spans.emplace_back(levels, first, Span::reach(levels, first, kTwinStates.size()));
  return spans;
}

}  // namespace posdb::diagram
