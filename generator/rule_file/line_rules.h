#pragma once

#include <cstdint>
#include <vector>

#include "generator/encoding/position.h"
#include "generator/graph/hypergraph.h"

namespace posdb::rule_file {

/// The rules of a game of lines, with or without gravity, on one word for each side. They give what
/// its rule_file gives, many times as fast.
class LineRules {
 public:
  static constexpr int kMostCells = 63;

  /// With gravity, a cell rests on the one that is `columns` further on. Without, `columns` is 0.
  LineRules(const Hypergraph& lines, int cells, int columns);

  bool has_line(const Bitboards& boards, Side side) const { return holds(boards[side].word(0)); }
  bool legal(const Bitboards& boards) const;
  /// Where a stone can go, if play is not over. It is 0 only on a full board.
  std::uint64_t open_cells(const Bitboards& boards) const;
  /// As Game::reachable.
  bool reachable(const Bitboards& boards) const;

 private:
  class DeadEnds;

  bool holds(std::uint64_t stones) const;
  /// The stones on which no other rests.
  std::uint64_t tops(std::uint64_t occupied) const;
  bool unstacks(std::uint64_t last, std::uint64_t other, DeadEnds& dead_ends) const;

  std::vector<std::uint64_t> lines_;
  std::uint64_t board_;
  int columns_;
};

}  // namespace posdb::rule_file
