#include "tools/suite/sequence.h"

#include "solver/runtime/parallel.h"

namespace posdb::suite {

bool Sequence::is_new(const Candidate& candidate) {
  return seen_.value().insert(
      hash_of(candidate.position, is_impartial_ ? Side::Left : candidate.mover.value()));
}

std::vector<std::optional<Candidate>> Sequence::take(std::uint64_t count) {
  constexpr std::uint64_t kMostWithoutNews = 1000;
  std::vector<std::optional<Candidate>> next(count);
  parallel_each(count, [&](std::size_t i) { next[i] = at_(taken_ + i); });
  for (std::optional<Candidate>& candidate : next) {
    ++taken_;
    if (!seen_) continue;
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
