#include "generator/encoding/encoder.h"

#include <cassert>

#include "generator/encoding/tier_counts.h"

// The number of an arrangement has two parts. The high one says how many stones each site holds,
// and the digits of the low one give those stones their colours.

namespace posdb {

int Encoder::stones(const Position& position) const {
  int count = 0;
  for (const State state : std::span(position).first(cells())) count += stones_in(kind_, state);
  return count;
}

int Encoder::max_stones() const {
  int count = 0;
  for (const int states : std::span(states_).first(cells()))
    count += stones_in(kind_, static_cast<State>(states - 1));
  return count;
}

std::vector<int> Encoder::capacities() const {
  assert(hand_ == 0);
  std::vector<int> most = states_;
  for (int& states : most) states = stones_in(kind_, static_cast<State>(states - 1));
  return most;
}

int Encoder::colours() const {
  return kind_ == SiteKind::Heap || states_.empty() ? 1 : states_[0] - 1;
}

std::uint64_t Encoder::tier_size(int stones) const {
  return TierCounts(capacities(), stones).tier_size(stones, colours());
}

void Encoder::enumerate(int stones, std::uint64_t begin, std::uint64_t end,
                        const Visitor& visit) const {
  assert(end <= tier_size(stones));
  if (begin >= end) return;
  const TierCounts counts(capacities(), stones);
  const int base = colours();
  const std::uint64_t colourings = counts.tier_size(stones, base) / counts.tier_size(stones, 1);
  std::vector<int> spread = counts.unrank(stones, begin / colourings);
  Position position(sites());
  for (std::uint64_t digits = begin % colourings; begin < end; counts.advance(spread)) {
    for (int site = 0; site < sites(); ++site) {
      position[site] = static_cast<State>(spread[site] == 0 ? 0 : spread[site] + digits % base);
      if (spread[site] != 0) digits /= base;
    }
    for (bool wrapped = false; !wrapped && begin < end; ++begin) {
      visit(position);
      wrapped = true;
      for (int site = 0; site < sites() && wrapped && base > 1; ++site) {
        if (position[site] == kEmpty) continue;
        wrapped = position[site] == base;
        position[site] = wrapped ? 1 : position[site] + 1;
      }
    }
  }
}

}  // namespace posdb
