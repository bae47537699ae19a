#include "tools/suite/candidates.h"

#include <algorithm>
#include <bit>

#include "solver/diagram/store/node_id.h"

namespace posdb::suite {

Candidates::Candidates(const PositionSpace& space, std::vector<int> tiers,
                       std::optional<std::uint64_t> seed)
    : space_(space),
      tiers_(std::move(tiers)),
      shuffle_(seed.has_value()),
      random_(seed.value_or(0)) {
  for (const int stones : tiers_) ends_.push_back(size() + space.size(stones));
  for (std::uint64_t& key : keys_) key = random_();
}

/// A Feistel network permutes a power of two with no memory. Ranks past the end go round again.
std::uint64_t Candidates::shuffled(std::uint64_t rank) const {
  const auto count = static_cast<std::uint64_t>(size());
  const int half = std::max(4, static_cast<int>(std::bit_width(count) + 1) / 2);
  do {
    std::uint64_t high = rank >> half;
    std::uint64_t low = rank - (high << half);
    for (const std::uint64_t key : keys_)
      high = std::exchange(low, high ^ diagram::scramble(low ^ key) >> (64 - half));
    rank = high << half | low;
  } while (rank >= count);
  return rank;
}

std::optional<Position> Candidates::next() {
  if (static_cast<double>(taken_) >= size()) return std::nullopt;
  const bool numbered = size() < PositionSpace::kExact;
  const double rank = numbered ? static_cast<double>(shuffle_ ? shuffled(taken_) : taken_)
                               : uniform_below(size(), random_);
  ++taken_;
  const std::size_t tier = std::ranges::upper_bound(ends_, rank) - ends_.begin();
  return numbered ? space_.at(tiers_[tier], rank - (tier == 0 ? 0 : ends_[tier - 1]))
                  : space_.draw(tiers_[tier], random_);
}

bool Candidates::is_new(const Position& position) {
  if (size() < PositionSpace::kExact) return true;
  return seen_
      .insert(checksum({reinterpret_cast<const std::uint8_t*>(position.data()),
                        position.size() * sizeof(State)}))
      .second;
}

}  // namespace posdb::suite
