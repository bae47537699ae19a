#include "generator/compiler/analysis.h"

#include "generator/compiler/progress.h"
#include "generator/compiler/symmetries.h"
#include "generator/game/lazy.h"
#include "generator/symmetry/canonical.h"

namespace posdb::compiler {
namespace {

using rule_file::Condition;
using rule_file::RuleFile;
using SymmetryKey = std::function<std::vector<int>(const Position&)>;

/// Whether each side places its own stones anywhere, and there is no ending but one goal for each.
bool is_race(const RuleFile& file) {
  return file.is_placement() && file.illegal.is_never() && !file.allows_two_endings() &&
         file.endings.size() == 2 && file.endings[0].outcome == Outcome::L &&
         file.endings[1].outcome == Outcome::R;
}

std::optional<Hypergraph> lines_of(const RuleFile& file) {
  if (!is_race(file) || file.full != Outcome::D) return std::nullopt;
  std::array<std::vector<std::vector<int>>, 2> lines;
  for (const Side side : kSides) {
    const Condition& goal = file.endings[index(side)].condition;
    if (goal.kind != Condition::Kind::Terms) return std::nullopt;
    for (const rule_file::Term& term : goal.terms) {
      std::vector<int>& line = lines[index(side)].emplace_back();
      for (const auto [site, states] : term) {
        if (states != just(stone(side))) return std::nullopt;
        line.push_back(site);
      }
    }
  }
  if (lines[0] != lines[1]) return std::nullopt;
  return Hypergraph{file.graph.size(), std::move(lines[0])};
}

/// The Hex theorem: on a rhombus of hexagons, a full board joins just one pair of opposite borders.
std::optional<Crossing> crossing_of(const RuleFile& file) {
  if (!is_race(file) || !file.lattice.hexagonal || !file.lattice.board.is_rectangle())
    return std::nullopt;
  const auto borders = [&](std::string_view near, std::string_view far) {
    return std::array{file.lattice.border(near)->list(), file.lattice.border(far)->list()};
  };
  const auto needs = [&](Side side, const std::array<std::vector<int>, 2>& own) {
    const Condition& goal = file.endings[index(side)].condition;
    return goal.kind == Condition::Kind::Chain && goal.states == just(stone(side)) &&
           std::ranges::is_permutation(goal.regions, own);
  };
  Crossing crossing{file.graph, {borders("top", "bottom"), borders("left", "right")}};
  if (!needs(Side::Left, crossing.borders[0])) std::swap(crossing.borders[0], crossing.borders[1]);
  if (needs(Side::Left, crossing.borders[0]) && needs(Side::Right, crossing.borders[1]))
    return crossing;
  return std::nullopt;
}

/// Each side may take any vertex, and all that is banned is some pairs of stones along the edges of
/// one graph, which need not be the board's.
std::optional<Conflicts> conflicts_of(const RuleFile& file) {
  const int sites = file.graph.size();
  const bool is_shared = file.site_kind() == SiteKind::SharedCell;
  const auto takes_any_vertex = [&](const std::vector<Move>& own) {
    return std::ssize(own) == sites && std::ranges::all_of(own, &Move::is_single);
  };
  if (file.has_gravity || file.illegal.kind != Condition::Kind::Terms ||
      file.site_kind() == SiteKind::Coloured ||
      !std::ranges::all_of(file.placements, takes_any_vertex))
    return std::nullopt;
  // By the stones of the lower vertex and the higher: XX, XO, OX and OO.
  std::array<Graph, 4> banned = {Graph(sites), Graph(sites), Graph(sites), Graph(sites)};
  for (const rule_file::Term& pair : file.illegal.terms) {
    if (pair.size() != 2 || ((pair[0].states | pair[1].states) & just(kEmpty)) != 0)
      return std::nullopt;
    for (int stones = 0; stones < 4; ++stones) {
      if ((pair[0].states & just(kLeft + stones / 2)) != 0 &&
          (pair[1].states & just(kLeft + stones % 2)) != 0)
        banned[stones].add_edge(pair[0].site, pair[1].site);
    }
  }
  if (is_shared) return Conflicts{banned[0], {.owner = true, .opponent = true}};
  const bool bars_opponent = banned[1].edge_count() > 0;
  const bool bars_owner = banned[0].edge_count() > 0 || !bars_opponent;
  if (banned[0] != banned[3] || banned[1] != banned[2] ||
      (bars_owner && bars_opponent && banned[0] != banned[1]))
    return std::nullopt;
  return Conflicts{banned[bars_owner ? 0 : 1], {bars_owner, bars_opponent}};
}

/// A line is a further vertex, joined to its cells.
std::vector<int> key_of_lines(const Hypergraph& lines, const Position& position) {
  Graph graph(lines.vertices + static_cast<int>(lines.edges.size()));
  for (int line = lines.vertices; line < graph.size(); ++line) {
    for (const int cell : lines.edges[line - lines.vertices]) graph.add_edge(line, cell);
  }
  std::vector<std::uint64_t> colours(position.begin(), position.end());
  colours.resize(graph.size(), kRight + 1);
  return canonical_key(graph, colours);
}

/// A graph of conflicts or of lines is the whole game, and may have too many symmetries to list.
SymmetryKey symmetry_key_of(const std::shared_ptr<const RuleFile>& file,
                            const Structure& structure) {
  if (structure.conflicts) {
    return [graph = structure.conflicts->graph](const Position& position) {
      return canonical_key(graph, {position.begin(), position.end()});
    };
  }
  if (const Hypergraph* lines = structure.winning_lines())
    return [own = *lines](const Position& position) { return key_of_lines(own, position); };
  return [symmetries = lazy([file] { return symmetries_of(*file); })](const Position& position) {
    std::vector<int> least(position.begin(), position.end());
    for (std::vector<int> seen = least; const std::vector<int>& images : symmetries()) {
      for (std::size_t site = 0; site < images.size(); ++site) seen[images[site]] = position[site];
      least = std::min(least, seen);
    }
    return least;
  };
}

}  // namespace

Structure structure_of(const std::shared_ptr<const RuleFile>& file) {
  std::vector<Outcome> outcomes;
  for (const RuleFile::Ending& ending : file->endings) outcomes.push_back(ending.outcome);
  if (file->allows_two_endings()) outcomes.push_back(*file->both);
  if (file->full) outcomes.push_back(*file->full);
  const auto is_even = [](Outcome outcome) { return mirrored(outcome) == outcome; };

  Structure found{.impartial = file->rewrites[0] == file->rewrites[1] && file->hand == 0 &&
                               file->captures.empty() && std::ranges::all_of(outcomes, is_even),
                  .pieces_move = file->pieces_move,
                  .can_repeat = can_repeat(*file),
                  .has_gravity = file->has_gravity,
                  .lines = lines_of(*file),
                  .crossing = crossing_of(*file)};
  // Hands and captures tie all the regions of a board together, so it is no sum of them.
  found.last_move_wins = outcomes.empty() && file->stuck == Result::Loss && !found.can_repeat &&
                         file->hand == 0 && file->captures.empty();
  found.can_be_drawn = !found.crossing && (found.can_repeat || file->stuck == Result::Draw ||
                                           std::ranges::count(outcomes, Outcome::D) > 0);
  const bool places_to_the_end = found.last_move_wins && !file->pieces_move;
  found.only_overlaps_bar = places_to_the_end && file->illegal.is_never() && !file->has_gravity;
  if (places_to_the_end) found.conflicts = conflicts_of(*file);
  for (State state = 0; found.can_repeat && state < file->letters.size(); ++state)
    found.progress.push_back(trend_of_count(*file, just(state)).sign());
  found.symmetry_key = symmetry_key_of(file, found);
  return found;
}

}  // namespace posdb::compiler
