#pragma once

#include <array>
#include <unordered_set>

#include "tools/suite/sequence.h"

namespace posdb::suite {

/// The positions of some tiers of a space, each at most once: in order, or shuffled by a seed. Or
/// those of a sequence.
class Candidates {
 public:
  Candidates(const PositionSpace& space, std::vector<int> tiers, std::optional<std::uint64_t> seed);
  explicit Candidates(Sequence sequence) : sequence_(std::move(sequence)) {}

  double size() const {
    return sequence_ ? static_cast<double>(sequence_->size()) : ends_.empty() ? 0 : ends_.back();
  }
  bool is_numbered() const { return !sequence_ && size() < PositionSpace::kExact; }

  /// Moves on to the next `count` candidates, which there must be.
  void advance(std::uint64_t count);
  /// The same, for candidates that will not be visited.
  void pass_over(std::uint64_t count);
  /// Visits some of those, counted from 0. `in_turns` is as in PositionSpace::list. Thread-safe.
  void visit(std::uint64_t begin, std::uint64_t end, bool in_turns,
             const PositionSpace::Visit& visit) const;

  /// Whether to go on with a position. Only those that are kept need remembering, and only in a
  /// space too large to number.
  bool is_new(const Position& position, Side mover);

 private:
  std::uint64_t shuffled(std::uint64_t rank) const;
  /// Which of the tiers holds a rank, and its rank there.
  std::pair<int, double> locate(double rank) const;

  std::optional<Sequence> sequence_;
  const PositionSpace* space_ = nullptr;
  std::vector<int> tiers_;
  std::vector<double> ends_;  ///< Where each tier's ranks end.
  bool shuffle_ = false;
  Random random_;
  std::array<std::uint64_t, 12> keys_{};
  std::uint64_t first_ = 0;  ///< How many came before the present ones.
  std::uint64_t taken_ = 0;
  std::vector<std::optional<Candidate>> drawn_;  ///< The present ones, unless they are numbered.
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace posdb::suite
