#pragma once

#include "formats/notation/notation.h"
#include "solver/runtime/job_control.h"
#include "tools/suite/filters.h"
#include "tools/suite/fresh_search.h"
#include "tools/suite/source.h"

namespace posdb::suite {

/// Draws positions from games of random play. Plain random play mostly gives positions that are won
/// at once. So no move here ends the game, or lets the opponent win with the next, and a playout
/// stops where every move would.
///
/// On a large board of Hex even that is decided after a few moves, long before it ends. There play
/// prefers to keep the position *open*, which means that one node of search does not settle it.
/// Thread-safe.
class Playouts {
 public:
  /// Its arguments must outlive it.
  Playouts(const Source& source, ToMove to_move, const JobControl& control);

  /// One position of the game that `seed` gives, evenly among those with one of some stone counts,
  /// which are in rising order; and among the open ones, if any are. Nothing if it has none.
  std::optional<Candidate> draw(const std::vector<int>& tiers, std::uint64_t seed) const;
  /// Those of the stone counts that a few hundred playouts reach.
  std::vector<int> reached(const std::vector<int>& tiers) const;

 private:
  struct Turn {
    Position position;
    Side mover;
    Move move;  ///< The one that led here.
    bool is_open = false;
  };

  bool is_safe(const Position& position, Side mover, const Move& move) const;
  std::optional<Turn> next_turn(const Turn& last, FreshSearch* search, Random& random) const;
  std::vector<Turn> play(const std::vector<int>& tiers, Random& random) const;
  std::string spell(std::span<const Turn> turns) const;

  const Game& game_;
  Notation notation_;
  const Position& root_;
  ToMove to_move_;
  const JobControl& control_;
};

}  // namespace posdb::suite
