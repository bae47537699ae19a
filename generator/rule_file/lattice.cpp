#include "generator/rule_file/lattice.h"

#include <algorithm>

namespace posdb::rule_file {

std::optional<int> Lattice::cell_at(int x, int y) const {
  if (wraps)
    return board.cell((x % board.columns + board.columns) % board.columns,
                      (y % board.rows + board.rows) % board.rows);
  return board.contains(x, y) ? std::optional(board.cell(x, y)) : std::nullopt;
}

Graph Lattice::graph() const {
  Graph graph(board.cells());
  for (const Term& pair : slid(turned({{0, 0, 1}, {1, 0, 1}})))
    graph.add_edge(pair[0].site, pair[1].site);
  return graph;
}

std::optional<CellSet> Lattice::border(std::string_view name) const {
  CellSet cells;
  for (int cell = 0; cell < board.cells() && !wraps; ++cell) {
    const int x = board.x(cell);
    const int y = board.y(cell);
    if ((name == "top" && y == 0) || (name == "bottom" && y == board.rows - 1 && !board.triangle) ||
        (name == "left" && x == 0) || (name == "right" && !board.contains(x + 1, y)))
      cells.insert(cell);
  }
  return cells.empty() ? std::nullopt : std::optional(cells);
}

std::vector<Lattice::Pattern> Lattice::turned(Pattern pattern) const {
  std::vector<Pattern> all;
  for (int turn = 0; turn < (hexagonal ? 6 : 4); ++turn) {
    for (Mark& mark : all.emplace_back(pattern)) std::swap(mark.x, mark.y);
    all.push_back(pattern);
    for (Mark& mark : pattern) mark = {-mark.y, hexagonal ? mark.x + mark.y : mark.x, mark.states};
  }
  return all;
}

std::vector<Lattice::Pattern> Lattice::along_lines(const Pattern& row) const {
  std::vector<Pattern> all = turned(row);
  if (hexagonal) return all;
  Pattern diagonal = row;
  for (Mark& mark : diagonal) mark.y = mark.x;
  std::ranges::copy(turned(diagonal), std::back_inserter(all));
  return all;
}

std::optional<Term> Lattice::placed(const Pattern& pattern, int x, int y) const {
  Term term;
  CellSet used;  // Round a small torus, a pattern can meet itself.
  for (const Mark mark : pattern) {
    const std::optional<int> cell = cell_at(x + mark.x, y + mark.y);
    if (cell.has_value() == (mark.states == 0) || (cell && used.contains(*cell)))
      return std::nullopt;
    if (cell) used.insert(term.emplace_back(Literal{*cell, mark.states}).site);
  }
  return term;
}

std::vector<Term> Lattice::laid(const std::vector<Pattern>& patterns) const {
  std::vector<Term> terms;
  for (const Pattern& pattern : patterns) {
    const auto anchor = std::ranges::find_if(pattern, [](Mark mark) { return mark.states != 0; });
    for (int cell = 0; cell < board.cells() && anchor != pattern.end(); ++cell) {
      if (auto term = placed(pattern, board.x(cell) - anchor->x, board.y(cell) - anchor->y))
        terms.push_back(std::move(*term));
    }
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

}  // namespace posdb::rule_file
