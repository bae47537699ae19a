#pragma once

#include <map>
#include <vector>

#include "generator/compiler/shapes.h"
#include "generator/rule_file/rule_file.h"

namespace posdb::compiler {

/// Moves that differ only in where they are made, such as all upright dominoes. A move's anchor is
/// the first site that it writes.
template <class Boards>
struct MoveShape {
  Move at(int anchor, const Boards& boards) const {
    if (!carries) return fixed.shifted(anchor);
    Move move(rewrite.route.shifted(anchor));
    for (const rule_file::Write& write : rewrite.writes)
      move.add(anchor + write.site, write.is_carried() ? boards.at(anchor + write.from) : write.to);
    return move;
  }

  rule_file::Rewrite rewrite;  ///< As if its anchor were site 0.
  bool carries;                ///< Whether what it writes depends on the position.
  Move fixed;                  ///< What it writes, if not.
  Shape<Boards> fits;
};

template <class Boards>
std::vector<MoveShape<Boards>> move_shapes(const std::vector<rule_file::Rewrite>& rewrites) {
  std::map<rule_file::Rewrite, typename Boards::Sites> anchors;
  for (rule_file::Rewrite rewrite : rewrites) {
    const int anchor = rewrite.writes[0].site;
    rewrite.route = rewrite.route.shifted(-anchor);
    rewrite.needs = relative_to(anchor, std::move(rewrite.needs));
    for (rule_file::Write& write : rewrite.writes) {
      write.site -= anchor;
      if (write.is_carried())
        write.from -= anchor;  // A source is written too, so it is no earlier.
    }
    anchors[std::move(rewrite)].insert(anchor);
  }
  std::vector<MoveShape<Boards>> shapes;
  for (const auto& [rewrite, own] : anchors) {
    Move fixed(rewrite.route);
    for (const rule_file::Write& write : rewrite.writes) fixed.add(write.site, write.to);
    shapes.push_back({rewrite,
                      std::ranges::any_of(rewrite.writes, &rule_file::Write::is_carried),
                      fixed,
                      {rewrite.needs, own}});
  }
  return shapes;
}

/// What takes back each of a side's placements, where no stone rests on it.
inline std::vector<rule_file::Rewrite> removals(const rule_file::RuleFile& file, Side side) {
  std::vector<rule_file::Rewrite> all;
  for (const rule_file::Rewrite& placement : file.rewrites[index(side)]) {
    rule_file::Rewrite& removal = all.emplace_back();
    for (const rule_file::Write& write : placement.writes) {
      removal.needs.push_back({write.site, just(write.to)});
      removal.writes.push_back({write.site, kEmpty});
      const int above = write.site - file.lattice.board.columns;
      if (file.has_gravity && above >= 0 &&
          std::ranges::count(placement.writes, above, &rule_file::Write::site) == 0)
        removal.needs.push_back({above, just(kEmpty)});
    }
  }
  return all;
}

}  // namespace posdb::compiler
