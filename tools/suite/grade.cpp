#include "tools/suite/grade.h"

#include <algorithm>
#include <cstdlib>

#include "generator/compiler/progress.h"
#include "solver/search/searcher.h"

namespace posdb::suite {
namespace {

/// As far as the limits on each kind tell.
int most_legal_stones(const rule_file::RuleFile& file) {
  const int sites = file.graph.size();
  int sum = 0;
  for (std::size_t state = 1; state < file.letters.size(); ++state) {
    int most = sites;
    for (const auto& [ban, words] : file.bans) {
      if (ban.kind == rule_file::Condition::Kind::Count && (ban.states & just(state)) != 0)
        most = std::min(most, ban.least - 1);
    }
    sum += most;
  }
  return std::min(sum, sites);
}

}  // namespace

std::optional<Stage> stage_of(const Game& game, int stones) {
  const int first = game.encoder().stones(game.start());
  int last = first == 0 ? game.encoder().max_stones() : 0;
  if (game.structure().pieces_move) {
    const compiler::Trend trend = compiler::trend_of_count(*game.file(), game.file()->any_stone());
    if (!trend.rises && !trend.falls) return std::nullopt;
    last = trend.rises ? most_legal_stones(*game.file()) : 0;
  }
  const int way = std::abs(last - first);
  const int played = std::clamp(last > first ? stones - first : first - stones, 0, way);
  return static_cast<Stage>(3 * played / (way + 1));
}

Difficulty difficulty_of(const Game& game, const Position& position, Side mover,
                         const JobControl& control) {
  // Low, since a node does much: on Hex 5x5, one settles most positions. Where play can repeat, a
  // node is any position that the search has seen.
  const std::uint64_t scale = game.structure().can_repeat ? 50 : 1;
  const std::uint64_t most_if_easy = 2 * scale;
  const std::uint64_t most_if_medium = 10 * scale;
  MemoryBudget ample(std::size_t{16} << 20);
  search::Searcher searcher(game, ample);
  if (!searcher.result(position, mover, {control, most_if_medium})) return Difficulty::Hard;
  return searcher.nodes() <= most_if_easy ? Difficulty::Easy : Difficulty::Medium;
}

}  // namespace posdb::suite
