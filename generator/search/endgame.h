#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "generator/encoding/outcome.h"
#include "generator/search/prospects.h"

namespace posdb {

/// Finds the class of a late position in a game of lines, depth first. It shares no code with the
/// engines. What it learns from one position serves the next, so give each thread its own.
class EndgameSearch {
 public:
  /// The lines must outlive it.
  EndgameSearch(std::span<const Mask> lines, int cells, bool misere);

  /// Neither side's stones may hold a line.
  Outcome outcome(Mask left, Mask right);

  /// The positions visited so far. They decide where tables are cut, and so their digests.
  std::uint64_t nodes() const { return nodes_; }

 private:
  /// A search has two values: if one player means to win, the other means to draw at least.
  enum class Goal : std::uint8_t { Win, Hold };

  /// In place of moves, where the goal is sure.
  static constexpr Mask kAchieved = ~Mask{0};

  Result result(const Prospects& mover, const Prospects& other, LiveLine* spare);
  bool achieves(Goal goal, const Prospects& mover, const Prospects& other, LiveLine* spare);
  bool any_achieves(Goal goal, Mask moves, const Prospects& mover, const Prospects& other,
                    LiveLine* spare);
  bool move_achieves(Goal goal, Mask move, const Prospects& mover, const Prospects& other,
                     LiveLine* spare);
  static Mask normal_moves(Goal goal, const Prospects& mover, const Prospects& other);
  Mask misere_moves(Goal goal, const Prospects& mover, const Prospects& other) const;

  std::span<const Mask> lines_;
  Mask board_;
  bool misere_;
  std::unique_ptr<LiveLine[]> stack_;  ///< Both players' lines, for each position of the path.
  std::vector<std::uint64_t> memo_;    ///< Most positions are settled before it is needed.
  std::uint64_t nodes_ = 0;
};

}  // namespace posdb
