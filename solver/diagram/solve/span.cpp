#include "solver/diagram/solve/span.h"

namespace posdb::diagram {

Span::Span(const Levels& levels, std::size_t first, std::size_t end)
    : first_(first), end_(end), is_ladder_(end == first + 1 && levels[first].is_ladder) {
  for (std::size_t level = first; level < end; ++level)
    strides_.push_back(strides_.back() * levels[level].states);
  moves_.reserve(strides_.back() * (end - first));  // The other threads wait for a wide span.
  std::vector<std::size_t> states(end - first);
  for (Filling filling = 0, digit = 0; digit < states.size(); ++filling) {
    std::size_t tier = 0;
    for (std::size_t i = 0; i < states.size(); ++i) tier += levels[first + i].moves(states[i]);
    add_moves(levels, states, filling);
    tiers_.resize(std::max(tiers_.size(), tier + 1));
    tiers_[tier].fillings.push_back(filling);
    tiers_[tier].moves =
        std::max<std::size_t>(tiers_[tier].moves, starts_[filling + 1] - starts_[filling]);
    for (digit = 0; digit < states.size() && ++states[digit] == levels[first + digit].states;
         ++digit)
      states[digit] = 0;
  }
}

void Span::add_moves(const Levels& levels, std::span<const std::size_t> states, Filling from) {
  std::array<std::size_t, 2> ends = {moves_.size(), moves_.size()};
  const auto add = [&](Side side, Target target) {
    if (ends[index(side)] == moves_.size()) moves_.emplace_back();
    moves_[ends[index(side)]++][index(side)] = target;
  };
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Level& level = levels[first_ + i];
    const auto with = [&](std::size_t state) {
      return static_cast<Filling>(from + (state - states[i]) * strides_[i]);
    };
    const std::size_t steps = level.is_twin() || level.is_ladder ? level.moves(states[i]) : 0;
    for (std::size_t step = 0; step < (is_ladder_ ? std::min<std::size_t>(steps, 1) : steps);
         ++step) {
      add(Side::Left, {with(level.successors(states[i], step).left)});
      add(Side::Right, {with(level.successors(states[i], step).right)});
    }
    if (states[i] != kEmpty) continue;
    for (const Side side : kSides) {
      for (const Level::Placement& move : level.placements[index(side)]) {
        if (const auto found = target(move, states, with(move.to))) add(side, *found);
      }
    }
  }
  starts_.push_back(static_cast<std::uint32_t>(moves_.size()));
}

/// `filling` has the move's first site already. Nothing if another is taken.
std::optional<Span::Target> Span::target(const Level::Placement& move,
                                         std::span<const std::size_t> states, Filling filling) {
  const auto below = std::ranges::lower_bound(move.further, end_);
  for (auto level = move.further.begin(); level != below; ++level) {
    if (states[*level - first_] != kEmpty) return std::nullopt;
    filling += move.to * strides_[*level - first_];
  }
  if (below == move.further.end()) return Target{filling};
  const Level::Placement tail{move.to, {below, move.further.end()}};
  const auto number = static_cast<std::uint32_t>(std::ranges::find(tails_, tail) - tails_.begin());
  if (number == tails_.size()) tails_.push_back(tail);
  return Target{filling, number};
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
