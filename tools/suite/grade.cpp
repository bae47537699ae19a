#include "tools/suite/grade.h"

#include <algorithm>
#include <cstdlib>

#include "generator/compiler/progress.h"
#include "tools/suite/fresh_search.h"

namespace posdb::suite {
namespace {

struct MostNodes {
  std::uint64_t if_easy;
  std::uint64_t if_medium;
};

MostNodes most_nodes_of_grades(const Game& game) {
  const Structure& structure = game.structure();
  // Low, since a node does much: on Hex 5x5, one settles most positions. Where play can repeat, a
  // node is any position that the search has seen.
  if (!has_large_board(game)) return structure.can_repeat ? MostNodes{100, 500} : MostNodes{2, 10};
  return structure.crossing && !game.spec().misere ? MostNodes{10, 100} : MostNodes{100, 10'000};
}

}  // namespace

bool has_large_board(const Game& game) { return game.cells() > 25; }

std::optional<Stage> stage_of(const Game& game, int stones) {
  const int first = game.encoder().stones(game.start());
  int last = first == 0 ? game.encoder().max_stones() : 0;
  if (game.structure().pieces_move) {
    const compiler::Trend trend = compiler::trend_of_count(*game.file(), game.file()->any_stone());
    if (game.has_hands() || (!trend.rises && !trend.falls)) return std::nullopt;
    last = trend.rises ? game.file()->most_sites_in(game.file()->any_stone()) : 0;
  }
  const int way = std::abs(last - first);
  const int played = std::clamp(last > first ? stones - first : first - stones, 0, way);
  return static_cast<Stage>(3 * played / (way + 1));
}

Difficulty difficulty_of(const Game& game, std::uint64_t nodes) {
  const auto [if_easy, if_medium] = most_nodes_of_grades(game);
  if (nodes <= if_easy) return Difficulty::Easy;
  return nodes <= if_medium ? Difficulty::Medium : Difficulty::Hard;
}

Difficulty difficulty_of(const Game& game, const Position& position, Side mover,
                         const JobControl& control) {
  FreshSearch search(game, control);
  const std::uint64_t most = most_nodes_of_grades(game).if_medium;
  if (!search.result(position, mover, most)) return Difficulty::Hard;
  return difficulty_of(game, std::min(most, search.nodes()));
}

}  // namespace posdb::suite
