#pragma once

#include "solver/dense/option_reader.h"

namespace posdb::dense {

/// Retrograde analysis of all the positions of a row at once. Each thread has its own.
///
/// The side to move wins if some move wins, and loses if none holds. Where moves stay within the
/// tier, that is applied in rounds until nothing changes, and what is left is drawn. With depths,
/// round d decides just the positions of depth d; so an exit counts only from the round of its own
/// length.
class alignas(128) RowSolver {
 public:
  static std::size_t tables_for(const Schedule& schedule, std::size_t planes) {
    return OptionReader::tables_for(schedule, planes) + kOwnTables;
  }

  RowSolver(const Schedule& schedule, const Sections& sections, const Kernel& kernel,
            std::size_t planes, std::size_t words, MemoryBudget& budget);

  /// Gives the row its scores from the endings and the exits. If the section has `exits`, it fills
  /// those, and leaves undecided what a move within the tier could change. Returns how many of the
  /// positions are illegal.
  std::uint64_t start(const Section& section, std::size_t row);

  /// Finds the undecided positions that the side to move now wins, and those that it loses.
  /// Round 0 is for those in which it is stuck; if that is a draw, they are in `won`.
  void decide(const Section& section, std::size_t row, int round, Word* won, Word* lost);

  /// Puts that into the scores.
  void record(const Section& section, std::size_t row, int round, const Word* won,
              const Word* lost) const;

  /// The undecided positions whose best exit wins or loses with this length. It stays until the
  /// next call.
  const Word* exits_of_length(const Section& section, std::size_t row, int length);

  OptionReader& options() { return options_; }

 private:
  enum Table : std::uint8_t { kIllegal, kOver, kWon, kDrawn, kCarry, kOwnTables };

  void find_endings(const Section& section, std::size_t row);
  void decide_stuck(const Section& section, std::size_t row, Word* won, Word* lost);
  const Word* exit_plane(const Section& section, std::size_t plane, std::size_t row) const;

  const Schedule& schedule_;
  OptionReader options_;
  BlockConditions conditions_;
  Tables own_;
};

}  // namespace posdb::dense
