#include "tools/suite/sequence.h"

#include <utility>

#include "solver/runtime/parallel.h"

namespace posdb::suite {
namespace {

std::uint64_t& slot_for(const Buffer<std::uint64_t>& hashes, std::uint64_t hash) {
  std::size_t i = hash % hashes.size();
  while (hashes[i] != 0 && hashes[i] != hash) i = (i + 1) % hashes.size();
  return hashes[i];
}

}  // namespace

bool Sequence::is_new(const Candidate& candidate) {
  if (!hashes_ || 2 * seen_ >= hashes_->size()) {
    const auto larger = std::make_shared<Buffer<std::uint64_t>>(*budget_, 3 * seen_ + 1021);
    for (const std::uint64_t hash : hashes_ ? hashes_->span() : std::span<std::uint64_t>())
      if (hash != 0) slot_for(*larger, hash) = hash;
    hashes_ = larger;
  }
  const std::uint64_t hash =
      hash_of(candidate.position, is_impartial_ ? Side::Left : candidate.mover.value()) | 1;
  if (std::exchange(slot_for(*hashes_, hash), hash) != 0) return false;
  ++seen_;
  return true;
}

std::vector<std::optional<Candidate>> Sequence::take(std::uint64_t count) {
  constexpr std::uint64_t kMostWithoutNews = 1000;
  std::vector<std::optional<Candidate>> next(count);
  parallel_each(count, [&](std::size_t i) { next[i] = at_(taken_ + i); });
  for (std::optional<Candidate>& candidate : next) {
    ++taken_;
    if (budget_ == nullptr) continue;
    if (taken_ <= size_ && candidate && is_new(*candidate)) {
      last_new_ = taken_;
    } else {
      candidate.reset();
      if (taken_ == last_new_ + kMostWithoutNews) size_ = taken_;
    }
  }
  return next;
}

}  // namespace posdb::suite
