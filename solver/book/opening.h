#pragma once

#include <optional>
#include <vector>

#include "formats/table/book_layout.h"
#include "solver/runtime/job_control.h"

namespace posdb::book {

/// The positions within some moves of a root, and the situations that a book needs to give each its
/// class: with either side to move, and up to symmetry.
class Opening {
 public:
  static constexpr std::size_t kMostPositions = 2'000'000;

  /// Throws InputError past that many positions, and OutOfMemory past `memory` bytes.
  Opening(const Game& game, const Position& root, int moves, std::size_t memory,
          const JobControl& control);

  /// About the memory that it takes, with a record for each situation.
  std::size_t bytes() const;

  const std::vector<GameSymmetry>& symmetries() const { return symmetries_; }
  const std::vector<Position>& positions() const { return positions_; }
  /// In rising order.
  const std::vector<Situation>& situations() const { return situations_; }
  /// Which of those stands for a situation, if any does.
  std::optional<std::size_t> number_of(const Situation& situation) const;
  /// Their numbers, by the moves from the root, the most first. Within one ply, neighbours have
  /// much of their play in common.
  const std::vector<std::vector<std::size_t>>& plies() const { return plies_; }

 private:
  std::vector<std::vector<Position>> walk(const Game& game, const Position& root, int moves,
                                          std::size_t memory, const JobControl& control);

  std::size_t bytes_for_each_;
  std::vector<GameSymmetry> symmetries_;
  std::vector<Position> positions_;
  std::vector<Situation> situations_;
  std::vector<std::vector<std::size_t>> plies_;
};

}  // namespace posdb::book
