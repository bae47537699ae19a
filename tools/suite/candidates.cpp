#include "tools/suite/candidates.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "solver/diagram/store/node_id.h"

namespace posdb::suite {

Candidates::Candidates(const PositionSpace& space, std::vector<int> tiers,
                       std::optional<std::uint64_t> seed)
    : space_(&space),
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

std::pair<int, double> Candidates::locate(double rank) const {
  const std::size_t tier = std::ranges::upper_bound(ends_, rank) - ends_.begin();
  return {tiers_[tier], rank - (tier == 0 ? 0 : ends_[tier - 1])};
}

void Candidates::advance(std::uint64_t count) {
  first_ = std::exchange(taken_, taken_ + count);
  drawn_.clear();
  if (sequence_) drawn_ = sequence_->take(count);
  while (!is_numbered() && drawn_.size() < count)
    drawn_.emplace_back(space_->draw(locate(uniform_below(size(), random_)).first, random_));
}

void Candidates::pass_over(std::uint64_t count) {
  if (sequence_) return advance(count);  // It must see them, to know their repeats.
  taken_ += count;
  if (!is_numbered()) random_.discard(count * (1 + space_->numbers_in_a_draw()));
}

void Candidates::visit(std::uint64_t begin, std::uint64_t end, bool in_turns,
                       const PositionSpace::Visit& visit) const {
  while (begin < end) {
    if (!is_numbered()) {
      if (const std::optional<Candidate>& drawn = drawn_[begin++]) visit(*drawn);
    } else if (shuffle_) {
      const auto [stones, rank] = locate(static_cast<double>(shuffled(first_ + begin++)));
      visit(space_->at(stones, rank));
    } else {
      const auto [stones, rank] = locate(static_cast<double>(first_ + begin));
      const auto count =
          std::min(end - begin, static_cast<std::uint64_t>(space_->size(stones) - rank));
      space_->list(stones, rank, count, in_turns, visit);
      begin += count;
    }
  }
}

bool Candidates::is_new(const Position& position, Side mover) {
  return sequence_ || is_numbered() || seen_.insert(hash_of(position, mover)).second;
}

}  // namespace posdb::suite
