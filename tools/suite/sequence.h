#pragma once

#include "tools/suite/hash_set.h"
#include "tools/suite/position_space.h"

namespace posdb::suite {

/// Candidates that come one after another, and are not counted by a table: those of playouts, or of
/// a list. It may be copied until the first `take`.
class Sequence {
 public:
  /// The candidate with a number, if it has one. Thread-safe.
  using At = std::function<std::optional<Candidate>(std::uint64_t)>;

  /// It keeps any repeats.
  Sequence(std::uint64_t size, At at) : size_(size), at_(std::move(at)) {}
  /// It leaves out repeats, and ends when a thousand in a row have given nothing new.
  Sequence(At at, const Game& game, MemoryBudget& budget)
      : at_(std::move(at)), is_impartial_(game.structure().impartial), seen_(budget) {}

  /// Until it has ended, this may be too many.
  std::uint64_t size() const { return size_; }
  /// The next so many, each in its place. To be called inside `with_threads`.
  std::vector<std::optional<Candidate>> take(std::uint64_t count);

 private:
  bool is_new(const Candidate& candidate);

  std::uint64_t size_ = std::uint64_t{1} << 62;
  At at_;
  bool is_impartial_ = false;
  std::optional<HashSet> seen_;
  std::uint64_t taken_ = 0;
  std::uint64_t last_new_ = 0;
};

}  // namespace posdb::suite
