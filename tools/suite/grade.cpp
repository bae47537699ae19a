#include "tools/suite/grade.h"

#include "generator/game/measures.h"
#include "solver/search/searcher.h"

namespace posdb::suite {

Stage stage_of(const Game& game, int stones) {
  const int most = game.encoder().max_stones();
  return static_cast<Stage>(3 * stones_played(game.rules(), stones) / (most + 1));
}

Difficulty difficulty_of(const Game& game, const Position& position, Side mover,
                         const JobControl& control) {
  // Low, since a node does much: on Hex 5x5, one settles most positions.
  constexpr std::uint64_t kMostIfEasy = 2;
  constexpr std::uint64_t kMostIfMedium = 10;
  MemoryBudget ample(std::size_t{16} << 20);
  search::Searcher searcher(game, ample);
  if (!searcher.result(position, mover, {control, kMostIfMedium})) return Difficulty::Hard;
  return searcher.nodes() <= kMostIfEasy ? Difficulty::Easy : Difficulty::Medium;
}

}  // namespace posdb::suite
