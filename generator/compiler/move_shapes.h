#pragma once

#include <map>
#include <vector>

#include "generator/compiler/shapes.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// Moves that differ only in where they are made, such as all upright dominoes.
template <class Boards>
struct MoveShape {
  Move move;             ///< As if its first site were site 0.
  Shape<Boards> fits;    ///< Where its sites are empty, and its stones would not fall.
  Shape<Boards> stands;  ///< Where it has been made, and no stone rests on it.
};

template <class Boards>
std::vector<MoveShape<Boards>> move_shapes(const rule_file::RuleFile& file, Side side) {
  const States any_stone = just(static_cast<State>(file.letters.size())) - 2;
  const int step = file.lattice.board.columns;
  std::map<std::tuple<Move, Term, Term>, typename Boards::Sites> anchors;
  for (const Move& move : file.placements[index(side)]) {
    Term fits;
    Term stands;
    for (const auto [site, to] : move) {
      fits.push_back({site, just(kEmpty)});
      stands.push_back({site, just(to)});
      const auto bears_on = [&](int other) {
        return file.has_gravity && other >= 0 && other < file.graph.size() &&
               !move.sites().contains(other);
      };
      if (bears_on(site + step)) fits.push_back({site + step, any_stone});
      if (bears_on(site - step)) stands.push_back({site - step, just(kEmpty)});
    }
    const int anchor = move.site();
    anchors[{move.shifted(-anchor), relative_to(anchor, fits), relative_to(anchor, stands)}].insert(
        anchor);
  }
  std::vector<MoveShape<Boards>> shapes;
  for (const auto& [key, own] : anchors) {
    const auto& [move, fits, stands] = key;
    shapes.push_back({move, {fits, own}, {stands, own}});
  }
  return shapes;
}

}  // namespace posdb::compiler
