#pragma once

#include <map>
#include <vector>

#include "generator/encoding/bitboards.h"
#include "generator/graph/graph.h"
#include "generator/rule_file/condition.h"

// Terms as masks. On a 3x3 board, "X fills a row" is three terms that differ only in where they
// start. They make one shape: X at the offsets 0, 1 and 2, anchored at cell 0, 3 or 6.
//
//     anchors        X          X, moved by 1   X, moved by 2   matches
//     1 0 0          1 1 0      1 0 1           0 1 1           0 0 0
//     1 0 0     &    1 1 1   &  1 1 0       &   1 0 0       =   1 0 0
//     1 0 0          0 0 0      0 0 1           0 1 1           0 0 0
//
// So one shift for each literal tries the shape everywhere. Any graph will do as a board; an
// irregular one merely has more shapes.

namespace posdb::compiler {

using rule_file::Literal;
using rule_file::Term;

/// A term with its sites counted from `anchor`.
inline Term relative_to(int anchor, Term term) {
  for (Literal& literal : term) literal.site -= anchor;
  return term;
}

template <class Boards>
struct Shape {
  using Sites = typename Boards::Sites;

  /// The anchors at which it holds.
  Sites matches(const Boards& boards) const {
    Sites found = anchors;
    Sites sites;
    for (States last = 0; const auto [offset, states] : literals) {
      if (states != last) sites = boards.sites_in(last = states);
      found &= sites.rotated(offset);
      if (Sites::kWords > 1 && found.empty()) break;
    }
    return found;
  }

  /// The sites at which a new stone would make it hold.
  Sites completed_by(State stone, const Boards& boards) const {
    Sites sites;
    for (const Literal& last : literals) {
      if ((last.states & just(stone)) == 0) continue;
      Sites found = anchors;
      for (const Literal& other : literals) {
        if (&other != &last) found &= boards.sites_in(other.states).rotated(other.site);
      }
      sites |= found.rotated(-last.site);
    }
    return sites;
  }

  /// The sites of its terms that have one of `sites`, and that could come to hold if only the
  /// `open` sites change.
  Sites reach(const Sites& sites, const Sites& open, const Boards& boards) const {
    Sites live = anchors;
    Sites touching;
    for (const auto [offset, states] : literals) {
      live &= (boards.sites_in(states) | open).rotated(offset);
      touching |= sites.rotated(offset);
    }
    Sites reached;
    for (const Literal literal : literals) reached |= (live & touching).rotated(-literal.site);
    return reached;
  }

  Term literals;  ///< With offsets in place of sites.
  Sites anchors;
};

template <class Boards>
std::vector<Shape<Boards>> shapes_of(const std::vector<Term>& terms) {
  std::map<Term, typename Boards::Sites> anchors;
  for (const Term& term : terms) anchors[relative_to(term[0].site, term)].insert(term[0].site);
  std::vector<Shape<Boards>> shapes;
  shapes.reserve(anchors.size());
  for (const auto& [literals, own] : anchors) shapes.push_back({literals, own});
  return shapes;
}

/// The edges of a graph as masks: for each offset, the sites that have a neighbour there.
template <class Sites>
class Neighbours {
 public:
  explicit Neighbours(const Graph& graph) : board_(Sites::first(graph.size())) {
    std::map<int, Sites> by_offset;
    for (int site = 0; site < graph.size(); ++site) {
      for (const int other : graph.neighbours(site)) by_offset[other - site].insert(site);
    }
    by_offset_.assign(by_offset.begin(), by_offset.end());
  }

  const Sites& board() const { return board_; }

  /// The sites that have a neighbour among `sites`.
  Sites around(const Sites& sites) const {
    Sites found;
    for (const auto& [offset, having] : by_offset_) found |= sites.rotated(offset) & having;
    return found;
  }

  /// Those of `stones` that a chain of them joins to one of `seeds`.
  Sites flood(const Sites& seeds, const Sites& stones) const {
    Sites reached = seeds & stones;
    for (Sites before; reached != before && reached != stones;) {
      before = reached;
      reached |= around(reached) & stones;
    }
    return reached;
  }

 private:
  Sites board_;
  std::vector<std::pair<int, Sites>> by_offset_;
};

}  // namespace posdb::compiler
