#include "solver/sequence/octal_game.h"

#include <algorithm>
#include <map>

#include "solver/value/evaluator.h"

namespace posdb::sequence {
namespace {

/// Each vertex has to conflict with just those that are within some distance along the row.
std::optional<OctalGame> octal_game_of_conflicts(const Graph& graph) {
  const int reach = graph.degree(0);
  for (int v = 0; v < graph.size(); ++v) {
    const int low = std::max(0, v - reach);
    const int high = std::min(graph.size() - 1, v + reach);
    if (graph.degree(v) != high - low ||
        std::ranges::any_of(graph.neighbours(v), [&](int w) { return w < low || w > high; }))
      return std::nullopt;
  }
  return OctalGame{{1}, reach};
}

/// Each move has to be a run, which may be played wherever it fits.
std::optional<OctalGame> octal_game_of_runs(const std::vector<Move>& moves, int sites) {
  std::map<int, CellSet> starts;
  for (const Move& move : moves) {
    if ((move.end() - 1)->site - move.site() + 1 != move.size()) return std::nullopt;
    starts[move.size()].insert(move.site());
  }
  OctalGame found;
  for (const auto& [length, places] : starts) {
    if (places.size() != sites - length + 1) return std::nullopt;
    found.lengths.push_back(length);
  }
  return found;
}

}  // namespace

std::optional<OctalGame> OctalGame::of(const Game& game) {
  const Structure& structure = game.structure();
  if (!value::has_values(game) || !structure.impartial || game.sites() == 0) return std::nullopt;
  if (structure.only_overlaps_bar)
    return octal_game_of_runs(game.rules().placements(Side::Left), game.sites());
  if (structure.conflicts && structure.conflicts->exclusion.impartial())
    return octal_game_of_conflicts(structure.conflicts->graph);
  return std::nullopt;
}

OctalGame OctalGame::on_row(int sites) const {
  return {{lengths.begin(), std::ranges::upper_bound(lengths, sites)}, std::min(reach, sites - 1)};
}

void OctalGame::extend(std::vector<int>& nimbers, int sites) const {
  for (int row = static_cast<int>(nimbers.size()); row <= sites; ++row) {
    std::vector<bool> reached(2 * row + 1);  // A nimber is at most the length of its row.
    for (const int length : lengths) {
      for (int before = 0; before + length <= row; ++before)
        reached[nimbers[std::max(0, before - reach)] ^
                nimbers[std::max(0, row - length - before - reach)]] = true;
    }
    nimbers.push_back(
        static_cast<int>(std::find(reached.begin(), reached.end(), false) - reached.begin()));
  }
}

}  // namespace posdb::sequence
