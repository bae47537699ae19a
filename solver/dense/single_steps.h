#pragma once

#include <array>
#include <span>
#include <vector>

#include "generator/compiler/compiled_capture.h"
#include "generator/compiler/hand_sites.h"
#include "solver/dense/section.h"

namespace posdb::dense {

/// A round of retrograde analysis, one position at a time. A tier can take over a hundred rounds,
/// of which all but the first few decide very little. Those are quicker by taking moves back from
/// what the round before has decided. It is for games with just X and O.
class SingleSteps {
 public:
  /// A position and its side to move.
  struct Turn {
    std::uint64_t stones;
    std::uint64_t others;  ///< The O stones.
    std::uint32_t section;
    Side mover;
    bool wins = false;  ///< Once it is decided.
  };
  using Turns = std::vector<Turn>;

  static bool suits(const Schedule& schedule);

  /// The arguments must outlive it.
  SingleSteps(const Schedule& schedule, const Sections& sections);

  /// Adds the positions of a row that a table has.
  void list(std::size_t section, std::size_t row, const Word* table, bool wins, Turns& turns) const;

  /// Decides all that a sweep would in this round, and returns it. `news` is what the last round
  /// decided, and `due` has the positions whose best exit counts from this one.
  Turns round(int round, const Turns& news, const Turns& due, const JobControl& control) const;

 private:
  /// A rewrite as masks.
  struct MaskedMove {
    MaskedMove(const rule_file::Rewrite& rewrite, const Schedule::Move& source);

    bool fits(const Turn& turn) const {
      return ((turn.stones & tested) == wanted) &&
             ((turn.stones & ~turn.others & bars_left) | (turn.others & bars_right)) == 0;
    }
    Turn after(const Turn& turn, std::size_t section) const;

    std::uint64_t tested = 0;  ///< The sites that must be full or empty,
    std::uint64_t wanted = 0;  ///< and those of them that must be full.
    std::uint64_t bars_left = 0;
    std::uint64_t bars_right = 0;
    std::uint64_t written = 0;
    std::uint64_t new_stones = 0;
    std::uint64_t new_others = 0;
    std::vector<std::pair<int, std::uint64_t>> carried;  ///< By how far, and onto which sites.
    std::size_t change;
    std::optional<int> closes_at;  ///< Where its stone arrives, if that may earn a capture.
  };

  /// A side's moves that have one guard.
  struct MoveGroup {
    int guard;
    bool keeps_guard;  ///< Whether it holds after each of them just if it held before.
    std::vector<MaskedMove> forwards;
    std::vector<MaskedMove> backwards;
  };

  /// Where a turn's score is.
  struct Bit {
    bool in(const Planes& planes, std::size_t plane) const {
      return (planes.row(plane, row)[number / 64] >> number % 64 & 1) != 0;
    }

    const Section* section;
    std::size_t row;
    std::uint64_t number;
  };

  Bit locate(const Turn& turn) const;
  static SmallBoards boards_of(const Turn& turn);
  bool holds(int guard, const Turn& turn) const;
  bool captures(const MaskedMove& move, const Turn& next) const;
  bool is_due(const Bit& bit, int round) const;
  bool loses(const Turn& turn, const Bit& bit, int round) const;
  void take_back(const Turn& turn, int round, Turns& decided) const;
  bool record(const Turn& turn, int round) const;

  const Schedule& schedule_;
  const Sections& sections_;
  compiler::Neighbours<SmallBoards::Sites> neighbours_;
  std::vector<compiler::CompiledCondition<SmallBoards>> guards_;
  std::vector<compiler::CompiledCapture<SmallBoards>> captures_;
  std::array<std::vector<MoveGroup>, 2> groups_;
};

}  // namespace posdb::dense
